/* Text under construction. A buffer begins in itself, so it must not be copied, and grows into
 * scratch memory, so an error leaks nothing. The pool must not be drained while it is in use. */
#pragma once

#include <stdarg.h>

#include <stdio.h>

#include "runtime/matlab/builtins/text/span.h"

typedef struct MMBuffer {
    DaChar *chars;
    int64_t length, capacity;
    DaChar first_chars[256];
} MMBuffer;

static inline void mm_buffer_init(MMBuffer *buffer) {
    buffer->chars = buffer->first_chars;
    buffer->length = 0;
    buffer->capacity = sizeof buffer->first_chars / sizeof(DaChar);
}

void mm_buffer_grow(MMBuffer *buffer, int64_t more);

/* Appends `count` chars, for the caller to set. */
static inline DaChar *mm_buffer_extend(MMBuffer *buffer, int64_t count) {
    if (count > buffer->capacity - buffer->length)
        mm_buffer_grow(buffer, count);
    buffer->length += count;
    return buffer->chars + buffer->length - count;
}

static inline void mm_put_char(MMBuffer *buffer, DaChar code) {
    *mm_buffer_extend(buffer, 1) = code;
}

/* A count below 1 appends nothing. */
void mm_put_repeated(MMBuffer *buffer, DaChar code, int64_t count);
void mm_put_span(MMBuffer *buffer, MMSpan span);
void mm_put_ascii(MMBuffer *buffer, const char *text, int64_t length);
void mm_put_utf8(MMBuffer *buffer, const char *text);
void mm_put_printf(MMBuffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* What has been appended since the length was `first`. */
static inline MMSpan mm_buffer_since(const MMBuffer *buffer, int64_t first) {
    return (MMSpan){buffer->chars + first, buffer->length - first};
}

/* A char row, 1x0 if the buffer is empty. */
DArray *mm_buffer_row(const MMBuffer *buffer);
/* Writes the text as UTF-8, and returns the number of bytes. Failure is an error. */
int64_t mm_write_span(FILE *stream, MMSpan text);

/* The text is in scratch memory. */
char *mm_scratch_vprintf(const char *format, va_list args) __attribute__((format(printf, 1, 0)));
