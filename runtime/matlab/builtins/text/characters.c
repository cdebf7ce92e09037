/* The kinds and the case of single chars. Beyond ASCII the answers are those of the C library's
 * UTF-8 locale, whatever locale the user has set. */
#include <locale.h>
#include <wctype.h>

#include "darray/strings.h"
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/text/span.h"

static locale_t unicode(void) {
    static locale_t locale;
    if (!locale && !(locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL)))
        da_fail("Isthmus:locale", "letters beyond ASCII need the locale C.UTF-8, which is missing");
    return locale;
}

static bool is_upper(DaChar code) {
    return code < 0x80 ? code >= 'A' && code <= 'Z' : iswupper_l(code, unicode()) != 0;
}

static bool is_lower(DaChar code) {
    return code < 0x80 ? code >= 'a' && code <= 'z' : iswlower_l(code, unicode()) != 0;
}

static bool is_letter(DaChar code) {
    return code < 0x80 ? is_lower(code | 0x20) : iswalpha_l(code, unicode()) != 0;
}

static bool is_digit(DaChar code) {
    return mm_is_digit(code);
}

static bool is_space(DaChar code) {
    return mm_is_blank(code) || code == 0x85 || code == 0xA0 || code == 0x2007 || code == 0x202F;
}

static bool is_alphanumeric(DaChar code) {
    return is_letter(code) || is_digit(code);
}

static bool is_hexadecimal(DaChar code) {
    return mm_digit_value(code) < 16;
}

static bool is_control(DaChar code) {
    return code < ' ' || (code >= 0x7F && code < 0xA0);
}

static bool is_graphic(DaChar code) {
    return !is_control(code) && !is_space(code);
}

static bool is_printable(DaChar code) {
    return code == ' ' || is_graphic(code);
}

static bool is_punctuation(DaChar code) {
    return is_graphic(code) && !is_alphanumeric(code);
}

DaChar mm_lower(DaChar code) {
    if (code < 0x80)
        return is_upper(code) ? code + ('a' - 'A') : code;
    return towlower_l(code, unicode());
}

DaChar mm_upper(DaChar code) {
    if (code < 0x80)
        return is_lower(code) ? code - ('a' - 'A') : code;
    return towupper_l(code, unicode());
}

static DArray *map_chars(const DArray *chars, DaChar (*map)(DaChar)) {
    DArray *result = da_new(DA_CHAR, false, chars->ndims, chars->dims);
    for (int64_t k = 0; k < chars->numel; k++)
        ((DaChar *)result->data)[k] = map(((const DaChar *)chars->data)[k]);
    return result;
}

static DArray *lower_chars(DArray *chars) {
    return map_chars(chars, mm_lower);
}

static DArray *upper_chars(DArray *chars) {
    return map_chars(chars, mm_upper);
}

/* The variant is 1 for upper case. Numbers are returned as they are. */
void mm_builtin_change_case(const MMCall *call) {
    if (call->args[0]->cls <= DA_LOGICAL)
        call->out[0] = call->args[0];
    else
        call->out[0] = mm_edit_text(call, 0, call->function->variant ? upper_chars : lower_chars);
}

/* What is not text is false everywhere. */
static DArray *test_chars(DArray *value, bool (*test)(DaChar)) {
    value = da_chars(value);
    DArray *result = da_zeros(DA_LOGICAL, false, value->ndims, value->dims);
    for (int64_t k = 0; value->cls == DA_CHAR && k < value->numel; k++)
        ((uint8_t *)result->data)[k] = test(((const DaChar *)value->data)[k]);
    return result;
}

static void classify(const MMCall *call, bool (*test)(DaChar)) {
    DArray *value = call->args[0];
    if (value->cls == DA_STRING && !da_is_text(value))
        value = da_strings_to_cell(value);
    if (value->cls != DA_CELL) {
        call->out[0] = test_chars(value, test);
        return;
    }
    call->out[0] = da_new(DA_CELL, false, value->ndims, value->dims);
    for (int64_t k = 0; k < value->numel; k++)
        da_store(&da_slots(call->out[0])[k], test_chars(da_slots(value)[k], test));
}

void mm_builtin_isspace(const MMCall *call) {
    classify(call, is_space);
}

void mm_builtin_isletter(const MMCall *call) {
    classify(call, is_letter);
}

void mm_builtin_isdigit(const MMCall *call) {
    classify(call, is_digit);
}

void mm_builtin_isupper(const MMCall *call) {
    classify(call, is_upper);
}

void mm_builtin_islower(const MMCall *call) {
    classify(call, is_lower);
}

void mm_builtin_isalnum(const MMCall *call) {
    classify(call, is_alphanumeric);
}

void mm_builtin_ispunct(const MMCall *call) {
    classify(call, is_punctuation);
}

void mm_builtin_isstrprop(const MMCall *call) {
    static const struct {
        const char *name;
        bool (*test)(DaChar);
    } kinds[] = {
        {"alpha", is_letter},    {"alphanum", is_alphanumeric}, {"cntrl", is_control},
        {"digit", is_digit},     {"graphic", is_graphic},       {"lower", is_lower},
        {"print", is_printable}, {"punct", is_punctuation},     {"upper", is_upper},
        {"wspace", is_space},    {"xdigit", is_hexadecimal},
    };
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
        if (!mm_arg_is(call, 1, kinds[k].name))
            continue;
        if (da_is_numeric(call->args[0])) /* numbers are character codes here */
            call->out[0] = test_chars(da_cast(call->args[0], DA_CHAR), kinds[k].test);
        else
            classify(call, kinds[k].test);
        return;
    }
    mm_fail(call, "MATLAB:isstrprop:InvalidCategory", "'%s' is no kind of char",
            mm_arg_text(call, 1));
}
