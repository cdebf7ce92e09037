/* sscanf and fscanf. The format is parsed into directives, which are applied over and over until
 * one fails, the text ends or the result is full. The result is char if all that is kept is text,
 * 64-bit if it is all %ld or all %lu, and otherwise double. */
#include <string.h>

#include "runtime/matlab/builtins/files/data/marks.h"
#include "runtime/matlab/builtins/files/window.h"
#include "runtime/matlab/builtins/text/decimal.h"
#include "runtime/matlab/builtins/text/template.h"

enum { LITERAL = '=', BLANKS = ' ' };

typedef struct Directive {
    int letter; /* of a conversion, or LITERAL or BLANKS */
    bool is_skipped, is_long, is_negated;
    int64_t width; /* 0 if there is none */
    MMSpan chars;  /* a literal, or the set of %[...] */
} Directive;

typedef struct Scan {
    MMWindow window;
    int64_t at;
    DaClass cls;
    uint64_t *values; /* the bits of doubles, unless the class is a 64-bit integer */
    int64_t count, capacity;
    int64_t conversions, limit; /* a word counts once, however many chars it has */
} Scan;

static int64_t parse_set(const MMCall *call, MMSpan format, int64_t at, Directive *directive) {
    directive->is_negated = mm_span_at(format, at) == '^';
    int64_t first = at + directive->is_negated, end = first + 1;
    while (end < format.length && format.chars[end] != ']')
        end++;
    if (end >= format.length)
        mm_fail(call, "MATLAB:badformat_mx", "a %%[ in the format has no ]");
    directive->chars = mm_span_part(format, first, end);
    return end + 1;
}

static int64_t parse_conversion(const MMCall *call, MMSpan format, int64_t at,
                                Directive *directive) {
    directive->is_skipped = mm_span_at(format, at) == '*';
    at += directive->is_skipped;
    for (; mm_is_digit(mm_span_at(format, at)) && directive->width < DA_MAX_NUMEL; at++)
        directive->width = directive->width * 10 + (format.chars[at] - '0');
    if (mm_span_at(format, at) == '.') /* a precision means nothing here */
        for (at++; mm_is_digit(mm_span_at(format, at));)
            at++;
    for (; mm_span_at(format, at) == 'l' || mm_span_at(format, at) == 'h'; at++)
        directive->is_long = format.chars[at] == 'l';
    int letter = directive->letter = mm_span_at(format, at++);
    if (letter <= 0 || letter >= 0x80 || !strchr("diuoxXfeEgGsc[", letter))
        mm_fail(call, "MATLAB:badformat_mx", "the format has an invalid conversion");
    return letter == '[' ? parse_set(call, format, at, directive) : at;
}

static int64_t parse_format(const MMCall *call, MMSpan format, Directive *directives) {
    int64_t count = 0;
    for (int64_t at = 0; at < format.length;) {
        Directive *directive = &directives[count++];
        *directive = (Directive){.chars = mm_span_part(format, at, at + 1)};
        DaChar code = format.chars[at++];
        if (code == '%' && mm_span_at(format, at) != '%') {
            at = parse_conversion(call, format, at, directive);
        } else {
            at += code == '%';
            directive->letter = mm_is_blank(code) ? BLANKS : LITERAL;
            directive->is_skipped = true;
        }
    }
    return count;
}

static DaClass directive_class(const Directive *directive) {
    if (strchr("sc[", directive->letter))
        return DA_CHAR;
    if (!directive->is_long || strchr("feEgG", directive->letter))
        return DA_DOUBLE;
    return strchr("di", directive->letter) ? DA_INT64 : DA_UINT64;
}

static DaClass result_class(const Directive *directives, int64_t count) {
    DaClass cls = DA_CLASS_COUNT;
    for (int64_t k = 0; k < count; k++) {
        if (directives[k].is_skipped)
            continue;
        if (cls != DA_CLASS_COUNT && cls != directive_class(&directives[k]))
            return DA_DOUBLE;
        cls = directive_class(&directives[k]);
    }
    return cls == DA_CLASS_COUNT ? DA_DOUBLE : cls;
}

static void keep_bits(Scan *scan, uint64_t bits) {
    if (scan->count == scan->capacity) {
        scan->capacity *= 2;
        scan->values = memcpy(da_scratch(scan->capacity, sizeof bits), scan->values,
                              scan->count * sizeof bits);
    }
    scan->values[scan->count++] = bits;
}

static void keep_real(Scan *scan, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    keep_bits(scan, bits);
}

/* In the next three, `field` is the text up to where the directive must stop. */

static bool scan_text(Scan *scan, const Directive *directive, MMSpan field) {
    int64_t start = scan->at;
    for (; scan->at < field.length; scan->at++) {
        DaChar code = field.chars[scan->at];
        if ((directive->letter == 's' && mm_is_blank(code)) ||
            (directive->letter == '[' &&
             mm_is_in_set(directive->chars, code) == directive->is_negated))
            break;
        if (!directive->is_skipped)
            keep_real(scan, code);
    }
    return scan->at > start;
}

/* Returns true for a minus. */
static bool read_sign(MMSpan field, int64_t *at) {
    int code = mm_span_at(field, *at);
    *at += code == '+' || code == '-';
    return code == '-';
}

static bool scan_real(Scan *scan, const Directive *directive, MMSpan field) {
    int64_t at = scan->at;
    bool is_negative = read_sign(field, &at);
    double size = 0;
    if (!mm_read_decimal(field, &at, false, &size))
        return false;
    scan->at = at;
    if (!directive->is_skipped)
        keep_real(scan, is_negative ? -size : size);
    return true;
}

static int read_base(MMSpan field, int64_t *at, int letter) {
    if (letter == 'd' || letter == 'u' || letter == 'o')
        return letter == 'o' ? 8 : 10;
    bool has_zero = mm_span_at(field, *at) == '0';
    if (has_zero && (mm_span_at(field, *at + 1) | 0x20) == 'x' &&
        mm_digit_value(mm_span_at(field, *at + 2)) < 16) {
        *at += 2;
        return 16;
    }
    return letter != 'i' ? 16 : has_zero ? 8 : 10;
}

/* Saturates to the conversion's type, of 32 bits unless it is long. */
static void keep_integer(Scan *scan, const Directive *directive, bool is_negative, uint64_t size) {
    uint64_t most = directive->is_long ? UINT64_MAX : UINT32_MAX;
    if (directive->letter == 'd' || directive->letter == 'i')
        most = most / 2 + is_negative;
    else if (is_negative)
        most = 0;
    size = size < most ? size : most;
    if (da_class_is_integer(scan->cls))
        keep_bits(scan, is_negative ? 0 - size : size);
    else
        keep_real(scan, is_negative && size > 0 ? -(double)size : (double)size);
}

static bool scan_integer(Scan *scan, const Directive *directive, MMSpan field) {
    int64_t at = scan->at;
    bool is_negative = read_sign(field, &at);
    int base = read_base(field, &at, directive->letter);
    int64_t start = at;
    uint64_t size = 0;
    for (int digit; (digit = mm_digit_value(mm_span_at(field, at))) < base; at++)
        size = size > (UINT64_MAX - digit) / base ? UINT64_MAX : size * base + digit;
    if (at == start)
        return false;
    scan->at = at;
    if (!directive->is_skipped)
        keep_integer(scan, directive, is_negative, size);
    return true;
}

static bool apply(Scan *scan, const Directive *directive) {
    int letter = directive->letter;
    if (letter != 'c' && letter != '[' && letter != LITERAL)
        scan->at = mm_span_skip_blanks(scan->window.text, scan->at);
    if (letter == BLANKS)
        return true;
    if (letter == LITERAL) {
        bool matches = mm_span_at(scan->window.text, scan->at) == directive->chars.chars[0];
        scan->at += matches;
        return matches;
    }
    MMSpan field = scan->window.text;
    int64_t width = letter == 'c' && directive->width == 0 ? 1 : directive->width;
    if (width > 0 && width < field.length - scan->at)
        field.length = scan->at + width;
    if (strchr("sc[", letter))
        return scan_text(scan, directive, field);
    return strchr("feEgG", letter) ? scan_real(scan, directive, field)
                                   : scan_integer(scan, directive, field);
}

static bool apply_whole(Scan *scan, const Directive *directive) {
    for (int64_t at = scan->at, count = scan->count;; scan->at = at, scan->count = count) {
        bool matches = apply(scan, directive);
        if (!mm_window_grows(&scan->window, scan->at))
            return matches;
    }
}

/* Returns false if the text does not match. */
static bool run(Scan *scan, const Directive *directives, int64_t count) {
    for (int64_t before = -1; scan->at > before;) {
        before = scan->at;
        for (int64_t k = 0; k < count; k++) {
            if (scan->conversions == scan->limit)
                return true;
            if (!apply_whole(scan, &directives[k]))
                return scan->at == scan->window.text.length;
            scan->conversions += !directives[k].is_skipped;
        }
    }
    return true;
}

static DArray *collect(const Scan *scan, int64_t rows) {
    if (scan->count == 0)
        return da_new_matrix(scan->cls, 0, 0);
    if (rows <= 0 || rows > scan->count)
        rows = rows < 0 && scan->cls == DA_CHAR ? 1 : scan->count;
    int64_t dims[] = {rows, (scan->count + rows - 1) / rows};
    DArray *result = da_zeros(scan->cls == DA_CHAR ? DA_DOUBLE : scan->cls, false, 2, dims);
    memcpy(result->data, scan->values, scan->count * sizeof *scan->values);
    return da_cast(result, scan->cls);
}

static void scan_window(const MMCall *call, MMWindow window) {
    MMSpan format = mm_span(mm_unescape(mm_arg_span(call, 1)));
    Directive *directives = da_scratch(format.length, sizeof *directives);
    int64_t count = parse_format(call, format, directives);
    uint64_t first_values[32];
    MMReadSize size = mm_arg_read_size(call, 2);
    Scan scan = {.window = window,
                 .cls = result_class(directives, count),
                 .values = first_values,
                 .capacity = sizeof first_values / sizeof *first_values,
                 .limit = size.limit};
    bool matches = run(&scan, directives, count);
    mm_close_window(&scan.window, scan.at);
    call->out[0] = collect(&scan, size.rows);
    if (call->nargout > 1)
        call->out[1] = da_scalar((double)scan.conversions);
    if (call->nargout > 2)
        call->out[2] = da_text(matches ? "" : "Matching failure in format.");
    if (call->nargout > 3)
        call->out[3] = da_scalar((double)scan.at + 1);
}

void mm_builtin_sscanf(const MMCall *call) {
    const DArray *text = da_chars(call->args[0]);
    scan_window(call,
                (MMWindow){.text = text->cls == DA_CHAR ? mm_span(text) : mm_arg_span(call, 0)});
}

void mm_builtin_fscanf(const MMCall *call) {
    scan_window(call, mm_open_window(call));
}
