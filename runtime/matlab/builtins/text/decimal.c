/* Decimal numbers from text, and str2double. The syntax is checked here; strtod rounds. */
#include "runtime/matlab/builtins/text/decimal.h"

#include <math.h>
#include <stdlib.h>

#include "runtime/matlab/builtins/builtin.h"

/* `word` is in lower case. */
static bool accept_word(MMSpan text, int64_t *at, const char *word) {
    int64_t next = *at;
    for (; *word; word++, next++)
        if ((mm_span_at(text, next) | 0x20) != *word)
            return false;
    *at = next;
    return true;
}

static int64_t skip_digits(MMSpan text, int64_t at) {
    while (mm_is_digit(mm_span_at(text, at)))
        at++;
    return at;
}

static int64_t skip_exponent(MMSpan text, int64_t at) {
    int64_t next = at;
    if (!accept_word(text, &next, "e") && !accept_word(text, &next, "d"))
        return at;
    next += mm_span_at(text, next) == '+' || mm_span_at(text, next) == '-';
    return mm_is_digit(mm_span_at(text, next)) ? skip_digits(text, next) : at;
}

static double numeral_value(MMSpan numeral) {
    char small[64];
    char *ascii =
        numeral.length < (int64_t)sizeof small ? small : da_scratch(numeral.length + 1, 1);
    char *next = ascii;
    for (int64_t k = 0; k < numeral.length; k++)
        if (numeral.chars[k] != ',')
            *next++ = (char)((numeral.chars[k] | 0x20) == 'd' ? 'e' : numeral.chars[k]);
    *next = '\0';
    return strtod(ascii, NULL);
}

bool mm_read_decimal(MMSpan text, int64_t *at, bool has_commas, double *value) {
    if (accept_word(text, at, "infinity") || accept_word(text, at, "inf")) {
        *value = INFINITY;
        return true;
    }
    if (accept_word(text, at, "nan")) {
        *value = NAN;
        return true;
    }
    int64_t end = skip_digits(text, *at);
    while (has_commas && end > *at && mm_span_at(text, end) == ',')
        end = skip_digits(text, end + 1);
    if (mm_span_at(text, end) == '.' && (end > *at || mm_is_digit(mm_span_at(text, end + 1))))
        end = skip_digits(text, end + 1);
    if (end == *at)
        return false;
    end = skip_exponent(text, end);
    *value = numeral_value(mm_span_part(text, *at, end));
    *at = end;
    return true;
}

/* Accepts one of two chars, after any white space. */
static bool accept_either(MMSpan text, int64_t *at, int one, int other) {
    int64_t next = mm_span_skip_blanks(text, *at);
    if (mm_span_at(text, next) != one && mm_span_at(text, next) != other)
        return false;
    *at = next + 1;
    return true;
}

static bool read_size(MMSpan text, int64_t *at, double *size) {
    *at = mm_span_skip_blanks(text, *at);
    return mm_read_decimal(text, at, true, size);
}

typedef enum Part { PART_REAL, PART_IMAGINARY, PART_INVALID } Part;

/* Reads 2, 2i, 2*i, i or i*2, with its sign. */
static Part read_term(MMSpan text, int64_t *at, bool needs_sign, double *value) {
    bool has_sign = accept_either(text, at, '+', '-');
    bool is_negative = has_sign && text.chars[*at - 1] == '-';
    if (needs_sign && !has_sign)
        return PART_INVALID;
    Part part = PART_IMAGINARY;
    double size = 1;
    if (read_size(text, at, &size)) {
        bool has_times = accept_either(text, at, '*', '*');
        if (!accept_either(text, at, 'i', 'j'))
            part = has_times ? PART_INVALID : PART_REAL;
    } else if (!accept_either(text, at, 'i', 'j') ||
               (accept_either(text, at, '*', '*') && !read_size(text, at, &size))) {
        part = PART_INVALID;
    }
    *value = is_negative && !isnan(size) ? -size : size;
    return part;
}

/* Sets the real and the imaginary part, or returns false. */
static bool read_complex(MMSpan text, double *parts) {
    text = mm_span_trim_end(text);
    int64_t at = 0;
    Part previous = PART_INVALID;
    for (int term = 0; term < 2; term++) {
        double value = 0;
        Part part = read_term(text, &at, term > 0, &value);
        if (part == PART_INVALID || part == previous)
            return false;
        parts[part] = value;
        if (at == text.length)
            return true;
        previous = part;
    }
    return false;
}

/* Element `index` of what str2double reads: a row, or a cell. What is not text is empty. */
static MMSpan text_at(DArray *value, int64_t index) {
    if ((value->cls == DA_CELL || value->cls == DA_STRING) && da_is_text(da_slots(value)[index]))
        return mm_span(da_chars(da_slots(value)[index]));
    return value->cls == DA_CHAR && value->numel > 0 ? mm_span_row(value, index) : (MMSpan){0};
}

void mm_builtin_str2double(const MMCall *call) {
    DArray *value = da_chars(call->args[0]);
    DaShape shape = da_shape(value);
    if (value->cls != DA_CELL && value->cls != DA_STRING)
        shape = (DaShape){2, {value->cls == DA_CHAR && value->numel > 0 ? value->rows : 1, 1}};
    DArray *result = da_zeros(DA_DOUBLE, true, shape.ndims, shape.dims);
    for (int64_t k = 0; k < result->numel; k++) {
        double *parts = (double *)result->data + 2 * k;
        if (!read_complex(text_at(value, k), parts)) {
            parts[PART_REAL] = NAN;
            parts[PART_IMAGINARY] = 0;
        }
    }
    call->out[0] = da_narrow(result);
}
