/* From values to matio's variables, which borrow real elements instead of copying them. */
#include <errno.h>
#include <string.h>

#include "darray/sparse/sparse.h"
#include "darray/storage.h"
#include "runtime/matlab/builtins/files/mat/matio.h"
#include "runtime/matlab/builtins/files/mat/outline.h"
#include "runtime/matlab/builtins/files/mat/tagged.h"

typedef struct Writer {
    const MMCall *call;
    MMMatTarget target;
    MMVariables variables;
    const char *name; /* of the variable under way */
    double size;      /* at least its bytes so far */
} Writer;

static _Noreturn void fail_writing(const Writer *writer, int error) {
    mm_fail(writer->call, "MATLAB:save:errorClosingFile", "cannot write '%s': %s",
            writer->target.shown_path, error ? strerror(error) : "the disk may be full");
}

static void *elements_of(const DArray *value, int64_t count) {
    if (!value->is_complex)
        return value->data;
    size_t size = da_class_sizes[value->cls];
    char *real = da_scratch(count + 1, size), *imag = da_scratch(count + 1, size);
    for (int64_t k = 0; k < count; k++) {
        memcpy(real + k * size, da_address(value, k), size);
        memcpy(imag + k * size, da_address(value, k) + size, size);
    }
    mat_complex_split_t *parts = da_scratch(1, sizeof *parts);
    *parts = (mat_complex_split_t){real, imag};
    return parts;
}

static uint32_t *narrow_indices(const int64_t *indices, int64_t count) {
    uint32_t *narrow = da_scratch(count + 1, sizeof *narrow);
    for (int64_t k = 0; k < count; k++)
        narrow[k] = (uint32_t)indices[k];
    return narrow;
}

static mat_sparse_t *sparse_of(Writer *writer, DaSparse parts) {
    if (parts.count > INT32_MAX || parts.rows > INT32_MAX || parts.cols >= INT32_MAX)
        mm_unsupported(writer->call, "a sparse matrix with 2^31 or more rows, columns or entries");
    uint32_t count = (uint32_t)parts.count;
    mat_sparse_t *sparse = da_scratch(1, sizeof *sparse);
    *sparse = (mat_sparse_t){.nzmax = count > 0 ? count : 1,
                             .ir = narrow_indices(parts.row_of, count),
                             .nir = count,
                             .jc = narrow_indices(parts.starts, parts.cols + 1),
                             .njc = (uint32_t)parts.cols + 1,
                             .ndata = count,
                             .data = elements_of(parts.values, count)};
    writer->size += (double)(parts.count + parts.cols) * sizeof count;
    return sparse;
}

static matvar_t *create_array(Writer *writer, const DArray *value, const char *name, size_t *dims) {
    DaSparse parts = da_is_sparse(value) ? da_sparse_parts(value) : (DaSparse){0};
    const DArray *elements = parts.values ? parts.values : value;
    MMMatClass kind = mm_mat_classes[elements->cls];
    int flags = MAT_F_DONT_COPY_DATA | (elements->is_complex ? MAT_F_COMPLEX : 0) |
                (elements->cls == DA_LOGICAL ? MAT_F_LOGICAL : 0);
    writer->size += (double)elements->numel * (double)da_element_size(elements);
    void *data = parts.values ? sparse_of(writer, parts) : elements_of(value, value->numel);
    return Mat_VarCreate(name, parts.values ? MAT_C_SPARSE : kind.cls, kind.type, value->ndims,
                         dims, data, flags);
}

static matvar_t *create(Writer *writer, const DArray *value, const char *name) {
    size_t dims[DA_MAX_DIMS];
    for (int k = 0; k < value->ndims; k++) {
        dims[k] = (size_t)value->dims[k];
        writer->size += dims[k] > INT32_MAX ? INT32_MAX : 0;
    }
    if (value->cls == DA_CELL)
        return Mat_VarCreate(name, MAT_C_CELL, MAT_T_CELL, value->ndims, dims, NULL, 0);
    if (value->cls != DA_STRUCT)
        return create_array(writer, value, name, dims);
    int count = da_field_count(value);
    const char **fields = (const char **)da_scratch(count + 1, sizeof *fields);
    for (int k = 0; k < count; k++)
        fields[k] = da_field_name(value, k);
    return Mat_VarCreateStruct(name, value->ndims, dims, fields, (unsigned)count);
}

/* A part is in its place before it is filled, so that after an error all is freed from the root. */
static void build(Writer *writer, DArray *value, const char *name, matvar_t **place, int depth) {
    enum { MOST_FRAMING = 96 };
    if (depth >= DA_MAX_NESTING)
        mm_fail(writer->call, "Isthmus:nesting", "'%s' is nested too deeply", writer->name);
    if (mm_needs_tag(value))
        value = mm_tagged(value);
    writer->size += MOST_FRAMING;
    if (!(*place = create(writer, value, name)))
        fail_writing(writer, ENOMEM);
    if (value->cls != DA_CELL && value->cls != DA_STRUCT)
        return;
    int64_t width = da_slots_per_element(value);
    for (int64_t k = 0; k < value->numel * width; k++)
        build(writer, da_slots(value)[k],
              value->cls == DA_STRUCT ? da_field_name(value, (int)(k % width)) : NULL,
              (matvar_t **)(*place)->data + k, depth + 1);
}

static void write_variable(Writer *writer, MMMatio *matio, int index) {
    const DArray *values = writer->variables.values;
    writer->name = da_field_name(values, index);
    writer->size = 0;
    size_t mark = da_mark();
    build(writer, *da_field_slot(values, 0, index), writer->name, &matio->variable, 0);
    if (writer->size >= INT32_MAX && writer->target.format != MM_MAT73)
        mm_fail(writer->call, "MATLAB:save:sizeTooBigForMATFile",
                "'%s' takes 2 GB or more, so it needs the option -v7.3", writer->name);
    matio->variable->isGlobal = da_find_field(writer->variables.globals, writer->name) >= 0;
    errno = 0;
    int status =
        Mat_VarWrite(matio->file, matio->variable,
                     writer->target.compresses ? MAT_COMPRESSION_ZLIB : MAT_COMPRESSION_NONE);
    if (status != 0 || mm_matio_complaint() || errno == ENOSPC || errno == EDQUOT ||
        errno == EFBIG || errno == EIO)
        fail_writing(writer, errno);
    mm_free_matio_variable(matio);
    da_drain(mark);
}

static void write_file(void *context) {
    Writer *writer = context;
    MMMatio *matio = mm_start_matio();
    errno = 0;
    matio->file = Mat_CreateVer(writer->target.path, NULL,
                                writer->target.format == MM_MAT73 ? MAT_FT_MAT73 : MAT_FT_MAT5);
    if (!matio->file)
        fail_writing(writer, errno);
    for (int k = 0; k < da_field_count(writer->variables.values); k++)
        write_variable(writer, matio, k);
    errno = 0;
    int status = Mat_Close(matio->file);
    matio->file = NULL;
    if (status != 0 || mm_matio_complaint())
        fail_writing(writer, errno);
}

void mm_write_mat(const MMCall *call, MMMatTarget target, MMVariables variables) {
    Writer writer = {call, target, variables, "", 0};
    if (target.format == MM_MAT73) {
        if (!mm_run_apart(call, write_file, &writer, RLIM_INFINITY))
            fail_writing(&writer, 0);
        return;
    }
    write_file(&writer);
    const MMOutline *entry = NULL;
    const char *fault = mm_outline(call, target.path, target.format, &(MMChoice){0}, &entry);
    int count = 0;
    for (; entry; entry = entry->next)
        count++;
    if (fault || count != da_field_count(variables.values))
        fail_writing(&writer, 0);
}
