/* Conversions to and from string arrays. Brackets and assignment need them, so they live here. */
#include "darray/strings.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "darray/error.h"
#include "darray/sparse/sparse.h"
#include "darray/storage.h"
#include "darray/text.h"

enum { MOST_DIGITS = 16, NUMBER_ROOM = 32 };

/* The references that they begin with keep these alive, and never writable. */
static DArray nothing = {
    .refs = 2, .data = nothing.small_data, .ndims = 2, .dims = nothing.small_dims};
static DArray *missing_slots[] = {&nothing};
static DArray missing = {.refs = 2,
                         .data = missing_slots,
                         .numel = 1,
                         .rows = 1,
                         .cols = 1,
                         .cls = DA_STRING,
                         .ndims = 2,
                         .dims = missing.small_dims,
                         .small_dims = {1, 1}};

DArray *da_missing(void) {
    return da_hold(&missing);
}

bool da_is_missing_constant(const DArray *value) {
    return value == &missing;
}

/* Whole numbers in full, and others with four digits more than their whole part. */
static int print_real(char *text, double number, const char *plus) {
    const char *sign = number < 0 ? "-" : plus;
    double size = fabs(number);
    if (!isfinite(size))
        return snprintf(text, NUMBER_ROOM, "%s%s", sign, isinf(size) ? "Inf" : "NaN");
    int digits = size < 10 ? 5 : (int)fmin(floor(log10(size)) + 5, MOST_DIGITS);
    return snprintf(text, NUMBER_ROOM, "%s%.*g", sign, digits, size);
}

static DArray *number_chars(const DArray *numbers, int64_t index) {
    char text[2 * NUMBER_ROOM + 1];
    double real = da_real_at(numbers, index);
    if (numbers->cls == DA_LOGICAL)
        return da_text(real != 0 ? "true" : "false");
    if (isnan(real))
        return da_empty();
    int length = 0;
    if (numbers->cls == DA_INT64 && !numbers->is_complex)
        length = snprintf(text, sizeof text, "%" PRId64, ((const int64_t *)numbers->data)[index]);
    else if (numbers->cls == DA_UINT64 && !numbers->is_complex)
        length = snprintf(text, sizeof text, "%" PRIu64, ((const uint64_t *)numbers->data)[index]);
    else
        length = print_real(text, real, "");
    if (numbers->is_complex) {
        length += print_real(text + length, da_imag_at(numbers, index), "+");
        text[length++] = 'i';
    }
    return da_text_sized(text, (size_t)length);
}

static DArray *cell_chars(const DArray *cell, int64_t index) {
    DArray *item = da_slots(cell)[index];
    if (item->cls == DA_STRING && item->numel == 1)
        return da_slots(item)[0];
    if (da_is_plain(item) && item->numel == 0)
        return da_text("");
    if (da_is_text(item))
        return item;
    if (!da_is_plain(item) || item->numel != 1)
        da_fail("MATLAB:string:MustBeConvertibleCellArray",
                "Cell %" PRId64 ", a %s %s, cannot be converted to a string.", index + 1,
                da_shape_text(item), da_class_of(item));
    return number_chars(item, 0);
}

/* Rows are counted through all the pages. */
static DArray *row_chars(const DArray *chars, int64_t index) {
    int64_t length = chars->dims[1], rows = chars->rows;
    DArray *row = da_new_matrix(DA_CHAR, length > 0, length);
    int64_t first = index % rows + index / rows * rows * length;
    for (int64_t k = 0; k < length; k++)
        ((DaChar *)row->data)[k] = ((const DaChar *)chars->data)[first + k * rows];
    return row;
}

DArray *da_to_strings(DArray *value) {
    value = da_full(value);
    if (value->cls == DA_STRING)
        return value;
    if (da_is_text(value) && value->rows <= 1)
        return da_string(value);
    if (value->cls > DA_CELL)
        da_fail_conversion(da_class_of(value), "string");
    DaShape shape = da_shape(value);
    DArray *(*read)(const DArray *, int64_t) = value->cls == DA_CELL ? cell_chars : number_chars;
    if (value->cls == DA_CHAR) {
        read = row_chars;
        for (int dim = 1; dim < shape.ndims; dim++)
            shape.dims[dim] = da_dim(value, dim + 1);
    }
    DArray *strings = da_new(DA_STRING, false, shape.ndims, shape.dims);
    size_t mark = da_mark();
    for (int64_t k = 0; k < strings->numel; k++) {
        da_store(&da_slots(strings)[k], read(value, k));
        da_drain(mark);
    }
    return strings;
}

DArray *da_strings_to_cell(const DArray *strings) {
    DArray *cell = da_new(DA_CELL, false, strings->ndims, strings->dims), *empty = da_text("");
    for (int64_t k = 0; k < cell->numel; k++) {
        DArray *chars = da_slots(strings)[k];
        da_store(&da_slots(cell)[k], da_is_missing(chars) ? empty : chars);
    }
    return cell;
}

DArray *da_missing_mask(const DArray *strings) {
    DArray *mask = da_new(DA_LOGICAL, false, strings->ndims, strings->dims);
    for (int64_t k = 0; k < mask->numel; k++)
        ((uint8_t *)mask->data)[k] = da_is_missing(da_slots(strings)[k]);
    return mask;
}
