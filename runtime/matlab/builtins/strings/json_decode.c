/* jsondecode. An array whose items are alike becomes one array, with the outermost list along its
 * first dimension; any other becomes a column of cells. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/strings/names.h"
#include "runtime/matlab/builtins/text/buffer.h"

typedef struct Reader {
    const MMCall *call;
    MMSpan text;
    int64_t at;
    int depth;
} Reader;

/* `rank` is how many levels of lists were merged into the value. */
typedef struct Item {
    DArray *value;
    int rank;
} Item;

static _Noreturn void fail_expecting(const Reader *reader, const char *what) {
    mm_fail(reader->call, "MATLAB:json:ExpectedValue", "expected %s at char %lld", what,
            (long long)reader->at + 1);
}

static int peek(const Reader *reader) {
    return mm_span_at(reader->text, reader->at);
}

static bool accept(Reader *reader, const char *word) {
    int64_t at = reader->at = mm_span_skip_blanks(reader->text, reader->at);
    for (; *word; word++)
        if (mm_span_at(reader->text, at++) != *word)
            return false;
    reader->at = at;
    return true;
}

static DaChar read_escape(Reader *reader) {
    static const char names[] = "\"\\/bfnrt", codes[] = "\"\\/\b\f\n\r\t";
    const char *name = peek(reader) > 0 && peek(reader) < 0x80 ? strchr(names, peek(reader)) : NULL;
    if (!name && peek(reader) != 'u')
        fail_expecting(reader, "an escape");
    reader->at++;
    int code = name ? codes[name - names] : 0;
    for (int k = 0; !name && k < 4; k++, reader->at++) {
        if (mm_digit_value(peek(reader)) >= 16)
            fail_expecting(reader, "a hexadecimal digit");
        code = 16 * code + mm_digit_value(peek(reader));
    }
    return (DaChar)code;
}

/* After the opening quote. */
static DArray *read_text(Reader *reader) {
    MMBuffer out;
    mm_buffer_init(&out);
    while (peek(reader) != '"') {
        if (peek(reader) < 0)
            fail_expecting(reader, "a closing quote");
        DaChar code = reader->text.chars[reader->at++];
        mm_put_char(&out, code == '\\' ? read_escape(reader) : code);
    }
    reader->at++;
    return mm_span_chars(mm_buffer_since(&out, 0));
}

static DArray *read_number(Reader *reader) {
    double sign = accept(reader, "-") ? -1 : 1;
    if (accept(reader, "Infinity") || accept(reader, "Inf"))
        return da_scalar(sign * INFINITY);
    if (accept(reader, "NaN"))
        return da_scalar(NAN);
    if (!mm_is_digit(peek(reader)))
        fail_expecting(reader, "a value");
    int64_t end = reader->at;
    for (int code; (code = mm_span_at(reader->text, end)) > 0 && code < 0x80 &&
                   strchr("0123456789+-.eE", code);)
        end++;
    const char *digits = da_utf8(mm_span_chars(mm_span_part(reader->text, reader->at, end)));
    char *rest = NULL;
    double size = strtod(digits, &rest);
    reader->at += rest - digits;
    return da_scalar(sign * size);
}

static Item read_item(Reader *reader);

static DArray *read_object(Reader *reader) {
    DArray *object = da_new_struct(0, NULL, 2, (int64_t[]){1, 1});
    if (accept(reader, "}"))
        return object;
    size_t mark = da_mark();
    do {
        if (!accept(reader, "\""))
            fail_expecting(reader, "a name in quotes");
        const char *stem = da_utf8(mm_valid_name(mm_span(read_text(reader)))), *name = stem;
        for (int number = 1; da_find_field(object, name) >= 0; number++) {
            MMBuffer numbered;
            mm_buffer_init(&numbered);
            mm_put_printf(&numbered, "%s_%d", stem, number);
            name = da_utf8(mm_buffer_row(&numbered));
        }
        if (!accept(reader, ":"))
            fail_expecting(reader, "a colon");
        da_set_field(object, name, read_item(reader).value);
        da_drain(mark);
    } while (accept(reader, ","));
    if (!accept(reader, "}"))
        fail_expecting(reader, "a comma or a closing brace");
    return object;
}

static bool is_null(Item item) {
    return item.rank == 0 && item.value->cls == DA_DOUBLE && item.value->numel == 0;
}

/* Among numbers, null is NaN. */
static Item as_element(Item item) {
    return is_null(item) ? (Item){da_scalar(NAN), 0} : item;
}

static bool are_alike(Item a, Item b) {
    DaClass cls = a.value->cls;
    return a.rank == b.rank && cls == b.value->cls && cls != DA_CHAR && cls != DA_CELL &&
           a.value->numel > 0 && da_same_shape(a.value, b.value) &&
           da_same_fields(a.value, b.value);
}

static Item merge(const Item *items, int64_t count) {
    Item first = as_element(items[0]);
    bool is_uniform = first.rank + 1 < DA_MAX_DIMS;
    for (int64_t k = 0; k < count && is_uniform; k++)
        is_uniform = are_alike(first, as_element(items[k]));
    if (!is_uniform) {
        DArray *cells = da_new_matrix(DA_CELL, count, 1);
        for (int64_t k = 0; k < count; k++)
            da_store(&da_slots(cells)[k], items[k].value);
        return (Item){cells, 1};
    }
    int64_t dims[DA_MAX_DIMS + 1] = {count};
    memcpy(dims + 1, first.value->dims, (size_t)first.value->ndims * sizeof *dims);
    DArray *array = da_new_like(first.value, first.value->ndims + 1, dims);
    for (int64_t k = 0; k < count; k++)
        for (int64_t element = 0; element < first.value->numel; element++)
            da_copy_elements(array, k + element * count, as_element(items[k]).value, element, 1);
    return (Item){array, first.rank + 1};
}

static Item read_array(Reader *reader) {
    if (accept(reader, "]"))
        return (Item){da_empty(), 1};
    Item *items = NULL;
    int64_t count = 0, capacity = 0;
    do {
        if (count == capacity) {
            Item *more = da_scratch(capacity = 2 * capacity + 8, sizeof *more);
            for (int64_t k = 0; k < count; k++)
                more[k] = items[k];
            items = more;
        }
        items[count++] = read_item(reader);
    } while (accept(reader, ","));
    if (!accept(reader, "]"))
        fail_expecting(reader, "a comma or a closing bracket");
    return merge(items, count);
}

static DArray *read_simple(Reader *reader) {
    if (accept(reader, "\""))
        return read_text(reader);
    if (accept(reader, "true"))
        return da_bool(true);
    if (accept(reader, "false"))
        return da_bool(false);
    return accept(reader, "null") ? da_empty() : read_number(reader);
}

static Item read_item(Reader *reader) {
    if (++reader->depth > DA_MAX_NESTING)
        fail_expecting(reader, "less nesting");
    size_t mark = da_mark();
    Item item = accept(reader, "[")
                    ? read_array(reader)
                    : (Item){accept(reader, "{") ? read_object(reader) : read_simple(reader), 0};
    reader->depth--;
    da_drain_keeping(mark, item.value);
    return item;
}

void mm_builtin_jsondecode(const MMCall *call) {
    enum { BYTE_ORDER_MARK = 0xFEFF };
    Reader reader = {.call = call, .text = mm_arg_span(call, 0)};
    reader.at = peek(&reader) == BYTE_ORDER_MARK;
    call->out[0] = read_item(&reader).value;
    reader.at = mm_span_skip_blanks(reader.text, reader.at);
    if (peek(&reader) >= 0)
        fail_expecting(&reader, "the end of the text");
}
