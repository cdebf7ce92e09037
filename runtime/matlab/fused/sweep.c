#include "runtime/matlab/fused/sweep.h"

#include <string.h>

#include "darray/kernel.h"
#include "runtime/matlab/compiled/paths.h"

static bool has_usable_class(const MMFormula *formula, const DArray *array) {
    if (array->is_complex)
        return false;
    if (formula->is_single)
        return array->cls == DA_SINGLE;
    return array->cls == DA_DOUBLE ||
           (!formula->needs_doubles && (array->cls == DA_LOGICAL || array->cls == DA_CHAR));
}

static bool whole_patch(MMPatch *patch, DArray *array) {
    int64_t cols = array->dims[1];
    *patch = (MMPatch){
        array, 0, {array->rows, cols, da_dim(array, 2)}, {1, array->rows, array->rows * cols}};
    return array->ndims <= MM_AXES;
}

/* A row of evenly spaced whole numbers is as good as a range. */
static bool as_range(const DaSubscript *subscript, int64_t extent, DaSubscript *range) {
    const DArray *value = subscript->value;
    if (!value) {
        *range = subscript->count == DA_ALL ? (DaSubscript){NULL, 1, 1, extent} : *subscript;
        return true;
    }
    if (value->cls != DA_DOUBLE || value->is_complex || value->rows != 1 || value->ndims > 2 ||
        value->numel == 0)
        return false;
    const double *places = value->data;
    double step = value->numel > 1 ? places[1] - places[0] : 1;
    if (!mm_is_modest(places[0]) || !mm_is_modest(step) || fabs(step) > (double)extent)
        return false;
    for (int64_t k = 2; k < value->numel; k++)
        if (places[k] != places[k - 1] + step)
            return false;
    *range = (DaSubscript){NULL, (int64_t)places[0], (int64_t)step, value->numel};
    return true;
}

bool mm_patch_of(MMPatch *patch, DArray *array, int count, const DaSubscript *subscripts) {
    if (count > MM_AXES)
        return false;
    *patch = (MMPatch){array, 0, {1, 1, 1}, {0, 0, 0}};
    int64_t stride = 1;
    for (int axis = 0; axis < count; axis++) {
        int64_t extent = mm_end(array, axis, count);
        DaSubscript range;
        if (!as_range(&subscripts[axis], extent, &range) || range.count < 1 ||
            range.count > extent || (range.count > 1 && range.step == 0))
            return false;
        int64_t last = range.first + (range.count - 1) * range.step;
        if (range.first < 1 || range.first > extent || last < 1 || last > extent)
            return false;
        patch->offset += (range.first - 1) * stride;
        patch->extent[axis] = range.count;
        patch->step[axis] = range.step * stride;
        stride *= extent;
    }
    /* One subscript gives a column if it is a colon or the array is a column, and else a row. */
    bool is_colon = !subscripts->value && subscripts->count == DA_ALL;
    if (count == 1 && !is_colon && array->cols != 1)
        *patch = (MMPatch){array, patch->offset, {1, patch->extent[0], 1}, {0, patch->step[0], 0}};
    return count > 1 || is_colon || array->ndims == 2;
}

typedef struct Operand {
    DArray *array;
    int count; /* of subscripts */
    DaSubscript subscripts[MM_AXES];
} Operand;

static bool read_operands(MMSweep *sweep, Operand *operands, va_list *args) {
    bool are_usable = true;
    int number_count = 0;
    sweep->count = 0;
    for (const char *letter = sweep->formula->operands; *letter; letter++) {
        if (*letter == 'n') {
            sweep->numbers[number_count++] = va_arg(*args, double);
            continue;
        }
        Operand *operand = &operands[sweep->count++];
        operand->array = va_arg(*args, DArray *);
        operand->count = 0;
        are_usable &= has_usable_class(sweep->formula, operand->array);
        if (letter[1] != '(')
            continue;
        for (letter += 2; *letter != ')'; letter++) {
            DaSubscript *subscript = &operand->subscripts[operand->count++];
            mm_read_subscript(*letter, args, subscript);
            are_usable &= !subscript->value || da_is_plain(subscript->value);
        }
    }
    return are_usable;
}

/* Elements that are picked unevenly are gathered first. */
static bool open_patch(MMPatch *patch, const Operand *operand) {
    if (operand->count == 0)
        return whole_patch(patch, operand->array);
    return mm_patch_of(patch, operand->array, operand->count, operand->subscripts) ||
           whole_patch(patch, da_index(operand->array, operand->count, operand->subscripts));
}

bool mm_sweep_open(MMSweep *sweep, const MMFormula *formula, va_list *args) {
    Operand operands[MM_MOST_OPERANDS];
    sweep->formula = formula;
    if (!read_operands(sweep, operands, args))
        return false;
    int64_t *shape = sweep->shape;
    shape[0] = shape[1] = shape[2] = 1;
    uint32_t arrays = 0;
    for (int k = 0; k < sweep->count; k++) {
        MMPatch *patch = &sweep->patches[k];
        if (!open_patch(patch, &operands[k]))
            return false;
        for (int axis = 0; axis < MM_AXES; axis++) {
            int64_t extent = patch->extent[axis];
            if (extent == 1) {
                patch->step[axis] = 0;
                continue;
            }
            if (extent == 0 || (shape[axis] != 1 && shape[axis] != extent))
                return false;
            shape[axis] = extent;
            arrays |= 1U << k;
        }
    }
    for (int k = 0; k < formula->scaling_count; k++)
        if ((arrays & formula->scalings[k].left && arrays & formula->scalings[k].right) !=
            formula->scalings[k].is_outer)
            return false;
    return !__builtin_mul_overflow(shape[0], shape[1], &sweep->total) &&
           !__builtin_mul_overflow(sweep->total, shape[2], &sweep->total);
}

static bool continues(const MMSweep *sweep, int count, int inner, int outer) {
    for (int k = 0; k < count; k++)
        if (sweep->patches[k].step[outer] != sweep->patches[k].step[inner] * sweep->extent[inner])
            return false;
    return true;
}

void mm_sweep_merge(MMSweep *sweep, int count) {
    int kept = 0;
    for (int axis = 0; axis < MM_AXES; axis++) {
        int64_t extent = sweep->shape[axis];
        if (extent == 1)
            continue;
        if (kept > 0 && continues(sweep, count, kept - 1, axis)) {
            sweep->extent[kept - 1] *= extent;
            continue;
        }
        for (int k = 0; k < count; k++)
            sweep->patches[k].step[kept] = sweep->patches[k].step[axis];
        sweep->extent[kept++] = extent;
    }
    for (; kept < MM_AXES; kept++) {
        sweep->extent[kept] = 1;
        for (int k = 0; k < count; k++)
            sweep->patches[k].step[kept] = 0;
    }
}

MMRun mm_first_run(const MMSweep *sweep, MMStaging *staging) {
    for (int k = 0; k < MM_MOST_OPERANDS; k++)
        staging->repeated[k] = -1;
    return (MMRun){{0, 0, 0}, sweep->extent[0] < MM_RUN ? sweep->extent[0] : MM_RUN};
}

DA_VECTORISED static void repeat(double *buffer, int64_t count, double value) {
    for (int64_t i = 0; i < count; i++)
        buffer[i] = value;
}

static const void *stage_singles(const MMPatch *patch, int64_t offset, int64_t length,
                                 void *buffer) {
    const float *elements = (const float *)patch->array->data + offset;
    for (int64_t i = 0; i < length; i++)
        memcpy((float *)buffer + i, elements + i * patch->step[0], sizeof *elements);
    return buffer;
}

static const void *stage(const MMSweep *sweep, int k, int64_t offset, int64_t length,
                         MMStaging *staging) {
    const DArray *array = sweep->patches[k].array;
    int64_t step = sweep->patches[k].step[0];
    double *buffer = staging->buffers[k];
    if (array->cls == DA_SINGLE)
        return stage_singles(&sweep->patches[k], offset, length, buffer);
    if (step == 1)
        return da_load_parts(array, offset, length, buffer);
    if (step == 0) {
        if (staging->repeated[k] != offset)
            repeat(buffer, sweep->extent[0] < MM_RUN ? sweep->extent[0] : MM_RUN,
                   da_real_at(array, offset));
        staging->repeated[k] = offset;
    } else if (array->cls == DA_DOUBLE) {
        for (int64_t i = 0; i < length; i++)
            buffer[i] = ((const double *)array->data)[offset + i * step];
    } else {
        for (int64_t i = 0; i < length; i++)
            buffer[i] = da_real_at(array, offset + i * step);
    }
    return buffer;
}

bool mm_compute_run(const MMSweep *sweep, const MMRun *run, MMStaging *staging, void *out) {
    const void *in[MM_MOST_OPERANDS];
    int64_t size = mm_operand_size(sweep->formula);
    for (int k = 0; k < sweep->count; k++) {
        const MMPatch *patch = &sweep->patches[k];
        int64_t offset = mm_run_offset(patch, run);
        in[k] = da_is_float(patch->array) && (patch->step[0] == 1 || run->length == 1)
                    ? (const char *)patch->array->data + offset * size
                    : stage(sweep, k, offset, run->length, staging);
    }
    return sweep->formula->kernel(run->length, out, in, sweep->numbers, sweep->total);
}

/* Each element of `old` may be read only where it is about to be written. */
static bool can_overwrite(const MMSweep *sweep, const DArray *old, DaClass cls) {
    if (!old || sweep->formula->may_fail || old->cls != cls || old->is_complex ||
        !da_is_writable(old) || old->ndims > MM_AXES || old->numel != sweep->total ||
        old->rows != sweep->shape[0] || old->dims[1] != sweep->shape[1])
        return false;
    int64_t inner = sweep->extent[0];
    for (const MMPatch *patch = sweep->patches; patch < sweep->patches + sweep->count; patch++)
        if (patch->array == old &&
            (patch->offset != 0 || (patch->step[0] != 1 && sweep->total > 1) ||
             (sweep->extent[1] > 1 && patch->step[1] != inner) ||
             (sweep->extent[2] > 1 && patch->step[2] != inner * sweep->extent[1])))
            return false;
    return true;
}

DArray *mm_sweep_value(MMSweep *sweep, DArray *old) {
    DaClass cls = sweep->formula->is_logical ? DA_LOGICAL : mm_operand_class(sweep->formula);
    mm_sweep_merge(sweep, sweep->count);
    DArray *result = can_overwrite(sweep, old, cls)
                         ? da_hold(old)
                         : da_new(cls, false, sweep->shape[2] > 1 ? 3 : 2, sweep->shape);
    char *out = result->data;
    MMStaging staging;
    for (MMRun run = mm_first_run(sweep, &staging); run.length > 0; mm_next_run(sweep, &run)) {
        if (!mm_compute_run(sweep, &run, &staging, out))
            return NULL;
        out += run.length * (cls == DA_LOGICAL ? 1 : mm_operand_size(sweep->formula));
    }
    return result;
}

DArray *mm_fuse(const MMFormula *formula, DArray *old, ...) {
    MMSweep sweep;
    va_list args;
    va_start(args, old);
    bool is_open = mm_sweep_open(&sweep, formula, &args);
    va_end(args);
    return is_open ? mm_sweep_value(&sweep, old) : NULL;
}
