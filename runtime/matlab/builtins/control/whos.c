/* whos. Its bytes are those of the elements, without the bookkeeping of containers. */
#include <stdio.h>

#include "darray/sparse/hooks.h"
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/control/workspace.h"
#include "runtime/matlab/core/lasting.h"
#include "runtime/matlab/core/workspace.h"

/* An object is not entered, since handles may form a cycle. */
static double bytes_of(const DArray *value, int depth) {
    if (da_is_plain(value))
        return (double)value->numel * (double)da_element_size(value);
    if (value->cls == DA_OBJECT || depth == DA_MAX_NESTING)
        return 0;
    int64_t slot_count = value->cls == DA_SPARSE
                             ? DA_SPARSE_EDITS
                             : value->numel * (int64_t)(da_element_size(value) / sizeof(DArray *));
    double bytes = 0;
    for (int64_t k = 0; k < slot_count; k++)
        bytes += bytes_of(da_slots(value)[k], depth + 1);
    return bytes;
}

static DArray *size_of(const DArray *value) {
    DArray *size = da_new_matrix(DA_DOUBLE, 1, value->ndims);
    for (int k = 0; k < value->ndims; k++)
        ((double *)size->data)[k] = (double)value->dims[k];
    return size;
}

static void describe(DArray *table, int64_t row, const char *name, const DArray *value,
                     bool is_global, bool is_persistent) {
    DArray *fields[] = {da_text(name),
                        size_of(value),
                        da_scalar(bytes_of(value, 0)),
                        da_text(da_class_of(value)),
                        da_bool(is_global),
                        da_bool(value->cls == DA_SPARSE),
                        da_bool(value->is_complex),
                        da_bool(is_persistent)};
    for (int k = 0; k < da_field_count(table); k++)
        da_store(da_field_slot(table, row, k), fields[k]);
}

void mm_builtin_whos(const MMCall *call) {
    static const char *const fields[] = {"name",   "size",   "bytes",   "class",
                                         "global", "sparse", "complex", "persistent"};
    DArray *stored;
    const DArray *names = mm_chosen_variables(call, &stored);
    DArray *table =
        da_new_struct(sizeof fields / sizeof *fields, fields, 2, (int64_t[]){names->numel, 1});
    if (call->nargout > 0)
        call->out[0] = table;
    else if (names->numel > 0)
        printf("  %-16s %-14s %12s  %s\n", "Name", "Size", "Bytes", "Class");
    for (int64_t k = 0; k < names->numel; k++) {
        const char *name = da_utf8(da_slots(names)[k]);
        bool is_global = !stored && (mm_arg_is(call, 0, "global") || mm_is_global(mm_frame, name));
        const DArray *value = stored      ? da_get_field(stored, name)
                              : is_global ? *mm_global(name)
                                          : mm_get_variable(mm_frame, name);
        DArray *const *link = stored ? NULL : mm_variable_link(mm_frame, name);
        if (call->nargout > 0)
            describe(table, k, name, value, is_global,
                     !is_global && link && !mm_is_shared_place(mm_frame, link));
        else
            printf("  %-16s %-14s %12.0f  %s\n", name, da_shape_text(value), bytes_of(value, 0),
                   da_class_of(value));
    }
}
