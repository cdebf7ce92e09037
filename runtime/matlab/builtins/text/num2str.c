/* num2str, int2str and mat2str: whole arrays as text. */
#include <math.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/text/format.h"
#include "runtime/matlab/builtins/text/template.h"

enum { FLOAT_MARGIN = 7, INTEGER_MARGIN = 2, MOST_DIGITS = 16 };

typedef struct Survey {
    int digits; /* before the point, in the largest finite part; at least 1 */
    bool is_whole, is_finite;
} Survey;

static Survey survey(const DArray *array) {
    Survey result = {1, true, true};
    double largest = 0;
    for (int64_t k = 0; k < array->numel; k++) {
        for (int part = 0; part <= array->is_complex; part++) {
            double size = fabs(part ? da_imag_at(array, k) : da_real_at(array, k));
            if (!isfinite(size)) {
                result.is_finite = false;
                continue;
            }
            result.is_whole &= size == trunc(size);
            largest = size > largest ? size : largest;
        }
    }
    if (largest >= 10)
        result.digits = (int)floor(log10(largest)) + 1;
    return result;
}

static MMConversion significant_digits(int count) {
    return (MMConversion){.letter = 'g', .width = count + FLOAT_MARGIN, .precision = count};
}

static MMConversion whole_numbers(Survey found) {
    int digits = !found.is_finite && found.digits < 3 ? 3 : found.digits;
    return (MMConversion){.letter = 'd', .width = digits + INTEGER_MARGIN, .precision = -1};
}

static MMConversion default_conversion(const DArray *array) {
    Survey found = survey(array);
    if (found.is_whole && (found.digits <= MOST_DIGITS || !da_is_float(array)))
        return whole_numbers(found);
    return significant_digits(found.digits + 4 < MOST_DIGITS ? found.digits + 4 : MOST_DIGITS);
}

/* The imaginary part follows at once, and its padding comes after the i. */
static void put_imaginary(MMBuffer *out, MMConversion conversion, double imag) {
    int64_t end = out->length + conversion.width + 1;
    conversion.width = 0;
    conversion.sign = '+';
    mm_put_real(out, &conversion, imag);
    mm_put_char(out, 'i');
    mm_put_repeated(out, ' ', end - out->length);
}

/* Stacks the rows, without the columns that are blank at either side. */
static DArray *stack_trimmed(int64_t count, MMSpan *rows) {
    int64_t margin = INT64_MAX;
    for (int64_t row = 0; row < count; row++) {
        rows[row] = mm_span_trim_end(rows[row]);
        int64_t blanks = mm_span_skip_blanks(rows[row], 0);
        if (rows[row].length > 0 && blanks < margin)
            margin = blanks;
    }
    for (int64_t row = 0; row < count; row++)
        if (rows[row].length > 0)
            rows[row] = mm_span_part(rows[row], margin, rows[row].length);
    return mm_stack_spans(count, rows);
}

static DArray *tabulate(const DArray *array, MMConversion conversion) {
    MMBuffer out;
    mm_buffer_init(&out);
    MMSpan only_row, *rows = array->rows == 1 ? &only_row : da_scratch(array->rows, sizeof *rows);
    for (int64_t row = 0; row < array->rows; row++) {
        int64_t start = out.length;
        for (int64_t k = row; k < array->numel; k += array->rows) {
            mm_put_element(&out, &conversion, array, k);
            if (array->is_complex)
                put_imaginary(&out, conversion, da_imag_at(array, k));
        }
        rows[row] = mm_buffer_since(&out, start); /* stays valid when the buffer grows */
    }
    return stack_trimmed(array->rows, rows);
}

static MMSpan format_real(DArray *format, double value) {
    return mm_span(mm_format(2, (DArray *[]){format, da_scalar(value)}));
}

static MMSpan format_complex_row(DArray *format, const DArray *row) {
    MMBuffer out;
    mm_buffer_init(&out);
    for (int64_t k = 0; k < row->numel; k++) {
        double imag = da_imag_at(row, k);
        MMSpan real = format_real(format, da_real_at(row, k));
        MMSpan size = mm_span_trim_end(format_real(format, fabs(imag)));
        int64_t end = out.length + real.length + size.length + 2;
        mm_put_span(&out, mm_span_trim_end(real));
        mm_put_char(&out, imag < 0 ? '-' : '+');
        mm_put_span(&out, mm_span_trim_start(size));
        mm_put_char(&out, 'i');
        mm_put_repeated(&out, ' ', end - out.length);
    }
    return mm_span(mm_buffer_row(&out));
}

static DArray *tabulate_by_format(DArray *array, DArray *format) {
    MMSpan *rows = da_scratch(array->rows, sizeof *rows);
    for (int64_t k = 0; k < array->rows; k++) {
        DArray *row = da_index(array, 2, (DaSubscript[]){{NULL, k + 1, 1, 1}, {.count = DA_ALL}});
        rows[k] = array->is_complex ? format_complex_row(format, row)
                                    : mm_span(mm_format(2, (DArray *[]){format, row}));
    }
    return stack_trimmed(array->rows, rows);
}

DArray *mm_num2str(DArray *value) {
    value = da_chars(value);
    if (!da_is_plain(value))
        da_fail("MATLAB:num2str:nonNumericInput", "num2str: cannot convert a value of class %s",
                da_class_of(value));
    if (value->cls == DA_CHAR)
        return da_hold(value);
    return value->numel == 0 ? da_text("") : tabulate(value, default_conversion(value));
}

static int arg_precision(const MMCall *call, int index) {
    int64_t precision = mm_arg_integer(call, index);
    if (precision < 0 || precision > MM_MAX_FIELD)
        mm_fail(call, "MATLAB:num2str:invalidPrecision", "the precision must be from 0 to %d",
                MM_MAX_FIELD);
    return (int)precision;
}

void mm_builtin_num2str(const MMCall *call) {
    DArray *value = call->args[0];
    if (call->nargin == 1 || value->cls > DA_LOGICAL || value->numel == 0)
        call->out[0] = mm_num2str(value);
    else if (da_is_text(call->args[1]))
        call->out[0] = tabulate_by_format(value, call->args[1]);
    else
        call->out[0] = tabulate(value, significant_digits(arg_precision(call, 1)));
}

void mm_builtin_int2str(const MMCall *call) {
    DArray *value = mm_arg_plain(call, 0);
    if (value->numel == 0) {
        call->out[0] = da_text("");
        return;
    }
    if (!da_is_float(value) && !value->is_complex) {
        call->out[0] = tabulate(value, whole_numbers(survey(value)));
        return;
    }
    DArray *rounded = da_new_matrix(DA_DOUBLE, value->rows, value->cols);
    for (int64_t k = 0; k < value->numel; k++)
        ((double *)rounded->data)[k] = round(da_real_at(value, k)) + 0.0; /* never -0 */
    int width = whole_numbers(survey(rounded)).width;
    call->out[0] = tabulate(rounded, (MMConversion){.letter = 'f', .width = width});
}

static void put_quoted(MMBuffer *out, MMSpan text, DaChar quote) {
    mm_put_char(out, quote);
    for (int64_t k = 0; k < text.length; k++)
        mm_put_repeated(out, text.chars[k], text.chars[k] == quote ? 2 : 1);
    mm_put_char(out, quote);
}

static void put_literal_row(MMBuffer *out, const DArray *array, int64_t row,
                            MMConversion conversion) {
    if (array->cls == DA_CHAR) {
        put_quoted(out, mm_span_row(array, row), '\'');
        return;
    }
    for (int64_t k = row; k < array->numel; k += array->rows) {
        if (k > row)
            mm_put_char(out, ' ');
        if (array->cls == DA_STRING && da_is_missing(da_slots(array)[k]))
            mm_put_utf8(out, "string(missing)");
        else if (array->cls == DA_STRING)
            put_quoted(out, mm_span(da_slots(array)[k]), '"');
        else if (array->cls == DA_LOGICAL)
            mm_put_utf8(out, da_real_at(array, k) != 0 ? "true" : "false");
        else
            mm_put_element(out, &conversion, array, k);
        if (array->is_complex)
            put_imaginary(out, conversion, da_imag_at(array, k));
    }
}

static void put_literal(MMBuffer *out, const DArray *array, MMConversion conversion) {
    if (array->numel == 0) {
        if (array->cls == DA_STRING)
            mm_put_printf(out, "strings(%lld,%lld)", (long long)array->rows,
                          (long long)array->cols);
        else if (array->cls == DA_CHAR || (array->rows == 0 && array->cols == 0))
            mm_put_utf8(out, array->cls == DA_CHAR ? "''" : "[]");
        else
            mm_put_printf(out, "zeros(%lld,%lld)", (long long)array->rows, (long long)array->cols);
        return;
    }
    bool has_brackets = (array->cls == DA_CHAR ? array->rows : array->numel) > 1;
    for (int64_t row = 0; row < array->rows; row++) {
        if (has_brackets)
            mm_put_char(out, row == 0 ? '[' : ';');
        put_literal_row(out, array, row, conversion);
    }
    if (has_brackets)
        mm_put_char(out, ']');
}

void mm_builtin_mat2str(const MMCall *call) {
    MMBuffer out;
    mm_buffer_init(&out);
    const DArray *array = call->args[0]->cls == DA_STRING ? call->args[0] : mm_arg_plain(call, 0);
    if (array->ndims > 2)
        mm_fail(call, "MATLAB:mat2str:TwoDInput", "the array must have two dimensions");
    bool names_class = call->nargin > 1 && mm_arg_is(call, call->nargin - 1, "class");
    if (call->nargin == 3 && !names_class)
        mm_fail(call, "MATLAB:mat2str:InvalidOptionString", "the third argument must be 'class'");
    MMConversion conversion = {.letter = 'g', .precision = 15};
    if (call->nargin - names_class == 2)
        conversion.precision = arg_precision(call, 1);
    else if (!da_is_float(array))
        conversion = (MMConversion){.letter = 'd', .precision = -1};
    if (names_class)
        mm_put_printf(&out, "%s(", da_class_of(array));
    put_literal(&out, array, conversion);
    if (names_class)
        mm_put_char(&out, ')');
    call->out[0] = mm_buffer_row(&out);
}
