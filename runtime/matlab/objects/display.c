/* The layout is Octave's, but a property that fits on its line shows its value, as in MATLAB. */
#include "runtime/matlab/objects/display.h"

#include <string.h>

#include "darray/container.h"
#include "darray/error.h"
#include "darray/text.h"
#include "runtime/matlab/builtins/text/display.h"
#include "runtime/matlab/objects/definition.h"
#include "runtime/matlab/objects/dispatch.h"
#include "runtime/matlab/objects/reflect.h"

const char *mm_echoed_name;

static void call_display(const MMFunction *display, const char *name, DArray *object) {
    DaTry attempt;
    da_try_begin(&attempt);
    if (setjmp(attempt.jump) != 0) {
        mm_echoed_name = NULL;
        da_unwind();
    }
    DArray *ignored;
    mm_echoed_name = name;
    mm_call_exactly(display, 1, &object, 0, &ignored);
    mm_echoed_name = NULL;
    da_try_end(&attempt);
}

bool mm_echo_object(const char *name, DArray *object) {
    const MMFunction *display = mm_find_method(mm_class_of(object), "display");
    const MMFunction *disp = mm_find_method(mm_class_of(object), "disp");
    if (display) {
        call_display(display, name, object);
    } else if (disp) {
        DArray *ignored;
        (void)printf("%s =\n%s", name, mm_display_style.is_compact ? "" : "\n");
        mm_call_exactly(disp, 1, &object, 0, &ignored);
        (void)putchar('\n');
    }
    return display || disp;
}

static void put_summary(MMBuffer *out, DArray *value) {
    if (da_is_text(value))
        mm_put_span(out, mm_span(da_chars(value)));
    else if (value->cls <= DA_LOGICAL && value->numel == 1)
        mm_put_scalar(out, value);
    else if (mm_is_enumeration(value) && value->numel == 1)
        mm_put_span(out, mm_span(mm_hidden_field(value, 0, MM_MEMBER_NAME)));
    else
        mm_put_printf(out, "[%s %s]", da_shape_text(value), da_class_of(value));
    mm_put_char(out, '\n');
}

static void put_properties(MMBuffer *out, int indent, DArray *object) {
    const DArray *shown = mm_shown_properties(object);
    int width = 0;
    for (int k = 0; k < da_field_count(shown); k++)
        if ((int)strlen(da_field_name(shown, k)) > width)
            width = (int)strlen(da_field_name(shown, k));
    mm_put_printf(out, "%s object with properties:\n", da_class_of(object));
    mm_put_gap(out);
    for (int k = 0; k < da_field_count(shown); k++) {
        mm_put_printf(out, "%*s: ", indent + 4 + width, da_field_name(shown, k));
        put_summary(out, da_slots(shown)[k]);
    }
}

bool mm_put_object(MMBuffer *out, int indent, DArray *object) {
    const MMDefinition *definition = mm_class_of(object)->definition;
    if (!definition)
        return false;
    mm_put_repeated(out, ' ', indent);
    if (!definition->is_classdef)
        mm_put_printf(out, "<class %s>\n", da_class_of(object));
    else if (object->numel != 1)
        mm_put_printf(out, "%s %s array\n", da_shape_text(object), da_class_of(object));
    else if (mm_is_enumeration(object))
        put_summary(out, object);
    else if (mm_is_deleted(object, 0))
        mm_put_printf(out, "handle to deleted %s\n", da_class_of(object));
    else
        put_properties(out, indent, object);
    return true;
}
