/* Values of every class in Octave 7's layout, and `format`. A value is shown on the line of its
 * name, or as a block below it; containers indent what they hold. */
#include "runtime/matlab/builtins/text/display.h"

#include <strings.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/sparse/display.h"
#include "runtime/matlab/objects/display.h"

/* The fields of a struct inside this many others are only listed. */
enum { STRUCT_LEVELS = 2, INDENT = 2 };

MMDisplayStyle mm_display_style;

typedef struct Place {
    MMBuffer *out;
    int indent, struct_level, depth;
} Place;

static void put_body(Place place, DArray *value);

static Place indented(Place place) {
    place.indent += INDENT;
    return place;
}

static void start_line(Place place) {
    const MMBuffer *out = place.out;
    if (out->length == 0 || out->chars[out->length - 1] == '\n')
        mm_put_repeated(place.out, ' ', place.indent);
}

static bool is_anonymous(const DArray *value) {
    return value->cls == DA_HANDLE && ((const MMFunction *)value->function)->text;
}

static bool is_inline(const DArray *value) {
    switch (value->cls) {
    case DA_CHAR: return value->rows <= 1;
    case DA_CELL: return value->numel == 0 || value->ndims > 2;
    case DA_HANDLE: return !is_anonymous(value);
    case DA_STRUCT:
    case DA_OBJECT: return false;
    default: return value->numel <= 1;
    }
}

/* Ends the line of a name. */
static void put_equals(MMBuffer *out, bool stays_on_line) {
    mm_put_utf8(out, stays_on_line ? " = " : " =\n");
    if (!stays_on_line)
        mm_put_gap(out);
}

static void put_string(MMBuffer *out, const DArray *chars) {
    mm_put_utf8(out, da_is_missing(chars) ? "<missing" : "\"");
    mm_put_span(out, mm_span(chars));
    mm_put_char(out, da_is_missing(chars) ? '>' : '"');
}

/* Shows the value after its name, up to the blank line that ends a block. */
static void put_named(Place place, DArray *value) {
    if (++place.depth > DA_MAX_NESTING)
        da_fail("Isthmus:nesting", "cannot display a value that is nested more than %d deep",
                DA_MAX_NESTING);
    if (value->cls == DA_CELL && !is_inline(value))
        mm_put_utf8(place.out, " =\n");
    else
        put_equals(place.out, is_inline(value));
    if (value->cls == DA_STRING && value->numel == 1) {
        put_string(place.out, da_slots(value)[0]);
        mm_put_char(place.out, '\n');
        return;
    }
    if (value->cls == DA_STRUCT && value->numel == 1) {
        start_line(indented(place));
        mm_put_utf8(place.out, "scalar structure containing the fields:\n");
        mm_put_gap(place.out);
    }
    put_body(place, value);
}

static void put_member(Place place, DArray *value) {
    put_named(place, value);
    if (!is_inline(value))
        mm_put_gap(place.out);
}

static void put_page_name(MMBuffer *out, const DArray *array, int64_t page) {
    mm_put_utf8(out, "ans(:,:");
    for (int dim = 2; dim < array->ndims; page /= array->dims[dim++])
        mm_put_printf(out, ",%lld", (long long)(page % array->dims[dim]) + 1);
    mm_put_char(out, ')');
}

static void put_integer_pages(Place place, const DArray *array) {
    MMConversion notation = mm_notation(array);
    for (int64_t page = 0; page < array->cols / array->dims[1]; page++) {
        put_page_name(place.out, array, page);
        put_equals(place.out, false);
        mm_put_page(place.out, array, page, notation, place.indent);
    }
}

static void put_char_rows(MMBuffer *out, const DArray *chars) {
    for (int64_t row = 0; row < chars->rows; row++) {
        mm_put_span(out, mm_span_row(chars, row));
        mm_put_char(out, '\n');
    }
    if (chars->rows == 0)
        mm_put_char(out, '\n');
}

static int64_t string_width(const DArray *chars) {
    return da_is_missing(chars) ? (int64_t)sizeof "<missing>" - 1 : chars->numel + 2;
}

/* As MATLAB has them, since Octave has none: in columns, aligned on the left. */
static void put_string_rows(Place place, const DArray *strings) {
    int64_t *widths = da_scratch(strings->cols, sizeof *widths);
    for (int64_t k = 0; k < strings->numel; k++) {
        int64_t width = string_width(da_slots(strings)[k]), *widest = &widths[k / strings->rows];
        *widest = k % strings->rows == 0 || width > *widest ? width : *widest;
    }
    for (int64_t row = 0; row < strings->rows; row++) {
        start_line(place);
        for (int64_t col = 0; col < strings->cols; col++) {
            const DArray *chars = da_slots(strings)[row + col * strings->rows];
            mm_put_utf8(place.out, "    ");
            put_string(place.out, chars);
            mm_put_repeated(place.out, ' ', widths[col] - string_width(chars));
        }
        mm_put_char(place.out, '\n');
    }
}

static void put_matrix(Place place, const DArray *matrix) {
    if (matrix->cls == DA_STRING) {
        put_string_rows(place, matrix);
    } else if (matrix->cls == DA_CHAR) {
        put_char_rows(place.out, matrix);
    } else if (matrix->numel == 1) {
        mm_put_scalar(place.out, matrix);
        mm_put_char(place.out, '\n');
    } else {
        mm_put_page(place.out, matrix, 0, mm_notation(matrix), place.indent);
    }
}

static void put_pages(Place place, DArray *array) {
    bool is_one_line = array->rows == 1 && array->cls != DA_STRING &&
                       (array->cls == DA_CHAR || array->dims[1] == 1);
    for (int64_t page = 0; page < array->cols / array->dims[1]; page++) {
        if (page > 0 && !is_one_line)
            mm_put_gap(place.out);
        start_line(place);
        put_page_name(place.out, array, page);
        put_equals(place.out, is_one_line);
        /* Indexing narrows a page that has no imaginary part. */
        DaSubscript subscripts[] = {{.count = DA_ALL}, {.count = DA_ALL}, {NULL, page + 1, 1, 1}};
        put_matrix(place, da_index_view(array, 3, subscripts));
    }
}

static void put_plain(Place place, DArray *array) {
    if (array->numel == 0 && array->cls == DA_STRING)
        mm_put_printf(place.out, "%s empty string array\n", da_shape_text(array));
    else if (array->numel == 0 && (array->cls != DA_CHAR || array->ndims > 2))
        mm_put_printf(place.out, "[](%s)\n", da_shape_text(array));
    else if (array->ndims == 2)
        put_matrix(place, array);
    else if (da_class_is_integer(array->cls))
        put_integer_pages(place, array);
    else
        put_pages(place, array);
}

static void put_cell(Place place, const DArray *cell) {
    start_line(place);
    if (is_inline(cell)) {
        mm_put_printf(place.out, cell->ndims > 2 ? "{%s Cell Array}\n" : "{}(%s)\n",
                      da_shape_text(cell));
        return;
    }
    mm_put_utf8(place.out, "{\n");
    for (int64_t k = 0; k < cell->numel; k++) {
        start_line(indented(place));
        mm_put_printf(place.out, "[%lld,%lld]", (long long)(k % cell->rows) + 1,
                      (long long)(k / cell->rows) + 1);
        put_member(indented(place), da_slots(cell)[k]);
    }
    start_line(place);
    mm_put_utf8(place.out, "}\n");
}

/* Octave's name for the type of a value. */
static void put_type(MMBuffer *out, const DArray *value) {
    bool is_scalar = value->numel == 1;
    if (da_is_numeric(value)) {
        if (value->cls != DA_DOUBLE)
            mm_put_printf(out, "%s ", value->cls == DA_SINGLE ? "float" : da_class_of(value));
        mm_put_printf(out, "%s%s", value->is_complex ? "complex " : "",
                      is_scalar ? "scalar" : "matrix");
        return;
    }
    switch (value->cls) {
    case DA_LOGICAL: mm_put_utf8(out, is_scalar ? "bool" : "bool matrix"); break;
    case DA_CHAR: mm_put_utf8(out, "sq_string"); break;
    case DA_SPARSE: mm_put_utf8(out, "sparse matrix"); break;
    case DA_STRUCT: mm_put_utf8(out, is_scalar ? "scalar struct" : "struct"); break;
    case DA_HANDLE: mm_put_utf8(out, "function handle"); break;
    default: mm_put_utf8(out, da_class_of(value));
    }
}

static void put_struct(Place place, const DArray *value) {
    if (value->numel != 1) {
        start_line(indented(place));
        mm_put_printf(place.out, "%s struct array containing the fields:\n", da_shape_text(value));
        mm_put_gap(place.out);
    }
    Place inside = indented(indented(place));
    inside.struct_level++;
    for (int field = 0; field < da_field_count(value); field++) {
        start_line(inside);
        mm_put_utf8(place.out, da_field_name(value, field));
        DArray *content = value->numel == 1 ? *da_field_slot(value, 0, field) : NULL;
        if (content && place.struct_level < STRUCT_LEVELS) {
            put_member(inside, content);
            continue;
        }
        if (content) {
            mm_put_printf(place.out, ": %s ", da_shape_text(content));
            put_type(place.out, content);
        }
        mm_put_char(place.out, '\n');
    }
}

/* The class, and the properties that are text: for an MException, its identifier and message. */
static void put_object(Place place, DArray *object) {
    if (mm_put_object(place.out, indented(place).indent, object))
        return;
    start_line(indented(place));
    mm_put_printf(place.out, "%s object\n", da_class_of(object));
    for (int field = 0; object->numel == 1 && field < da_field_count(object); field++) {
        DArray *content = *da_field_slot(object, 0, field);
        if (!da_is_text(content))
            continue;
        start_line(indented(indented(place)));
        mm_put_printf(place.out, "%s: %s\n", da_field_name(object, field), da_utf8(content));
    }
}

static void put_handle(MMBuffer *out, const DArray *handle) {
    const MMFunction *function = handle->function;
    if (function->text)
        mm_put_printf(out, "%s\n", function->text);
    else
        mm_put_printf(out, "@%s\n", function->name);
}

static void put_body(Place place, DArray *value) {
    switch (value->cls) {
    case DA_CELL: put_cell(place, value); break;
    case DA_STRUCT: put_struct(place, value); break;
    case DA_OBJECT: put_object(place, value); break;
    case DA_HANDLE: put_handle(place.out, value); break;
    case DA_SPARSE: mm_put_sparse(place.out, value); break;
    default: put_plain(place, da_chars(value));
    }
}

void mm_put_value(MMBuffer *out, DArray *value) {
    put_body((Place){.out = out}, value);
}

void mm_put_variable(MMBuffer *out, const char *name, DArray *value) {
    mm_put_utf8(out, name);
    put_named((Place){.out = out}, value);
    if (!is_inline(value))
        mm_put_char(out, '\n');
}

/* Reads "long", "shortg" and the like. */
static bool read_number_style(const char *word, MMDisplayStyle *style) {
    bool is_long = strncasecmp(word, "long", 4) == 0;
    if (!is_long && strncasecmp(word, "short", 5) != 0)
        return false;
    const char *notation = word + (is_long ? 4 : 5);
    style->is_long = is_long;
    style->notation = (char)mm_lower((unsigned char)*notation);
    return !*notation || (!notation[1] && (style->notation == 'e' || style->notation == 'g'));
}

void mm_builtin_format(const MMCall *call) {
    MMDisplayStyle style = call->nargin > 0 ? mm_display_style : (MMDisplayStyle){0};
    for (int k = 0; k < call->nargin; k++) {
        if (mm_arg_is(call, k, "compact") || mm_arg_is(call, k, "loose"))
            style.is_compact = mm_arg_is(call, k, "compact");
        else if (mm_arg_is(call, k, "default"))
            style = (MMDisplayStyle){0};
        else if (k > 0 && (mm_arg_is(call, k, "e") || mm_arg_is(call, k, "g")))
            style.notation = mm_arg_is(call, k, "e") ? 'e' : 'g';
        else if (!read_number_style(mm_arg_text(call, k), &style))
            mm_fail(call, "Isthmus:unsupported", "the style '%s' is not supported",
                    mm_arg_text(call, k));
    }
    mm_display_style = style;
}
