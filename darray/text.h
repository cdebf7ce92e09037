/* Chars are UTF-16 code units inside, and UTF-8 outside. */
#pragma once

#include "darray/value.h"

/* A char row, or 0x0 if there are no characters. A byte that is not UTF-8 is read as Latin-1. */
DArray *da_text(const char *utf8);
DArray *da_text_sized(const char *utf8, size_t length);
/* The elements of a char array or a string scalar, NUL-terminated, in scratch memory. */
const char *da_utf8(const DArray *text);
const char *da_utf8_sized(const DArray *text, size_t *length);
/* A string scalar of the given chars. */
DArray *da_string(DArray *chars);
/* For what a slot of a string array holds: chars, or [] where the string is missing. */
static inline bool da_is_missing(const DArray *slot) {
    return slot->cls != DA_CHAR;
}
/* True for a char row, an empty char array and a string scalar that is not missing. */
bool da_is_text(const DArray *value);
/* The char row of a string scalar (borrowed); any other value, a missing string too, as it is. */
DArray *da_chars(DArray *value);
