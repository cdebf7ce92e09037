/* Conversion between UTF-8 and chars. It never fails on bad text: a stray byte is read as Latin-1,
 * and half of a surrogate pair is written as U+FFFD. */
#include "darray/text.h"

#include <string.h>

#include "darray/error.h"

enum {
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATES_END = 0xE000,
    REPLACEMENT = 0xFFFD,
    FIRST_ASTRAL = 0x10000,
    LAST_CODE_POINT = 0x10FFFF,
};

static bool is_surrogate(uint32_t code) {
    return code >= HIGH_SURROGATE && code < SURROGATES_END;
}

/* The length of the well-formed multi-byte sequence at `bytes`, or 0. */
static size_t decode(const unsigned char *bytes, size_t available, uint32_t *code) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, FIRST_ASTRAL};
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
        return 0;
    size_t length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if (length > available)
        return 0;
    *code = bytes[0] & (0x7FU >> length);
    for (size_t k = 1; k < length; k++) {
        if ((bytes[k] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[k] & 0x3FU);
    }
    bool valid = *code >= smallest[length] && *code <= LAST_CODE_POINT && !is_surrogate(*code);
    return valid ? length : 0;
}

static char *encode(char *out, uint32_t code) {
    if (code < 0x80) {
        *out++ = (char)code;
        return out;
    }
    int following = 1 + (code >= 0x800) + (code >= FIRST_ASTRAL);
    *out++ = (char)(0xFF80U >> following | code >> (6 * following));
    while (following-- > 0)
        *out++ = (char)(0x80U | (code >> (6 * following) & 0x3FU));
    return out;
}

DArray *da_text(const char *utf8) {
    return da_text_sized(utf8, strlen(utf8));
}

DArray *da_text_sized(const char *utf8, size_t length) {
    DArray *text = da_new_matrix(DA_CHAR, length > 0, (int64_t)length);
    const unsigned char *bytes = (const unsigned char *)utf8;
    DaChar *units = text->data;
    int64_t count = 0;
    for (size_t at = 0; at < length;) {
        uint32_t code = 0;
        size_t used = decode(bytes + at, length - at, &code);
        if (used == 0) {
            code = bytes[at++];
        } else if (code >= FIRST_ASTRAL) {
            units[count++] = (DaChar)(HIGH_SURROGATE + ((code - FIRST_ASTRAL) >> 10));
            code = LOW_SURROGATE + (code & 0x3FFU);
        }
        units[count++] = (DaChar)code;
        at += used;
    }
    if (count < text->numel)
        da_set_dims(text, 2, (int64_t[]){1, count});
    return text;
}

static bool is_string_scalar(const DArray *value) {
    return value->cls == DA_STRING && value->numel == 1 && !da_is_missing(da_slots(value)[0]);
}

const char *da_utf8(const DArray *text) {
    size_t length = 0;
    return da_utf8_sized(text, &length);
}

const char *da_utf8_sized(const DArray *text, size_t *length) {
    if (is_string_scalar(text))
        text = da_slots(text)[0];
    if (text->cls != DA_CHAR && (text->numel > 0 || text->cls == DA_STRING))
        da_fail("MATLAB:invalidType", "Expected text, but got a %s %s%s.", da_shape_text(text),
                text->cls == DA_STRING && text->numel == 1 ? "missing " : "", da_class_of(text));
    const DaChar *units = text->data;
    int64_t room = text->numel + 1;
    for (int64_t k = 0; k < text->numel; k++)
        room += units[k] < 0x80 ? 0 : 2;
    char *utf8 = da_scratch(room, 1);
    char *end = utf8;
    for (int64_t k = 0; k < text->numel; k++) {
        uint32_t code = units[k];
        if ((code & ~0x3FFU) == HIGH_SURROGATE && k + 1 < text->numel &&
            (units[k + 1] & ~0x3FFU) == LOW_SURROGATE)
            code = FIRST_ASTRAL + ((code & 0x3FFU) << 10 | (units[++k] & 0x3FFU));
        end = encode(end, is_surrogate(code) ? REPLACEMENT : code);
    }
    *end = '\0';
    *length = (size_t)(end - utf8);
    return utf8;
}

DArray *da_string(DArray *chars) {
    if (!da_is_text(chars))
        da_fail("Isthmus:stringArray", "A string is made from one row of chars, not a %s %s.",
                da_shape_text(chars), da_class_of(chars));
    DArray *content = chars->numel == 0 ? da_text("") : da_chars(chars);
    DArray *string = da_new_matrix(DA_STRING, 1, 1);
    da_store(da_slots(string), content);
    return string;
}

bool da_is_text(const DArray *value) {
    if (value->cls == DA_CHAR)
        return value->numel == 0 || (value->ndims == 2 && value->rows == 1);
    return is_string_scalar(value);
}

DArray *da_chars(DArray *value) {
    return is_string_scalar(value) ? da_slots(value)[0] : value;
}
