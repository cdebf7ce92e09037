/* Questions about the shape and the class of any value. */
#include <string.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/objects/dispatch.h"

void mm_isempty(const MMCall *call) {
    call->out[0] = da_bool(call->args[0]->numel == 0);
}

void mm_isscalar(const MMCall *call) {
    call->out[0] = da_bool(call->args[0]->numel == 1);
}

void mm_isvector(const MMCall *call) {
    call->out[0] = da_bool(da_is_vector(call->args[0]));
}

void mm_has_one_along(const MMCall *call) {
    call->out[0] =
        da_bool(call->args[0]->ndims == 2 && call->args[0]->dims[call->function->variant] == 1);
}

void mm_ismatrix(const MMCall *call) {
    call->out[0] = da_bool(call->args[0]->ndims == 2);
}

void mm_isreal(const MMCall *call) {
    call->out[0] = da_bool(da_is_plain(call->args[0]) && !call->args[0]->is_complex);
}

void mm_iscomplex(const MMCall *call) {
    call->out[0] = da_bool(call->args[0]->is_complex);
}

void mm_isnumeric(const MMCall *call) {
    call->out[0] = da_bool(da_is_numeric(call->args[0]));
}

void mm_isfloat(const MMCall *call) {
    call->out[0] = da_bool(da_is_float(call->args[0]));
}

void mm_isinteger(const MMCall *call) {
    call->out[0] = da_bool(da_class_is_integer(call->args[0]->cls));
}

void mm_has_class(const MMCall *call) {
    call->out[0] = da_bool(call->args[0]->cls == call->function->variant);
}

void mm_isa(const MMCall *call) {
    const DArray *value = call->args[0];
    const char *name = mm_arg_text(call, 1);
    call->out[0] = da_bool(strcmp(name, da_class_of(value)) == 0 || mm_object_is(value, name) ||
                           (strcmp(name, "numeric") == 0 && da_is_numeric(value)) ||
                           (strcmp(name, "float") == 0 && da_is_float(value)) ||
                           (strcmp(name, "integer") == 0 && da_class_is_integer(value->cls)));
}

void mm_class(const MMCall *call) {
    if (call->nargin > 1)
        mm_fail(call, "MATLAB:class:NotInConstructor",
                "only a function in an @folder can make an object");
    call->out[0] = da_text(da_class_of(call->args[0]));
}
