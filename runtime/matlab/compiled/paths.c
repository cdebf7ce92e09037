#include "runtime/matlab/compiled/paths.h"

#include <stdarg.h>
#include <string.h>

#include "runtime/matlab/compiled/calls.h"
#include "runtime/matlab/core/subscript.h"

void mm_read_subscript(char letter, va_list *args, DaSubscript *subscript) {
    *subscript = (DaSubscript){0};
    if (letter == ':') {
        subscript->count = DA_ALL;
    } else if (letter == 'v') {
        subscript->value = va_arg(*args, DArray *);
    } else if (letter == 'r') {
        double first = va_arg(*args, double), step = va_arg(*args, double);
        *subscript = mm_range_subscript(first, step, va_arg(*args, double));
    } else {
        double place = va_arg(*args, double);
        if (mm_is_modest(place))
            *subscript = (DaSubscript){NULL, (int64_t)place, 1, 1};
        else
            subscript->value = da_scalar(place);
    }
}

static int read_steps(const char *path, va_list *args, MMStep *steps, DaSubscript *subscripts) {
    int count = 0;
    steps[0] = (MMStep){0};
    for (; *path; path++) {
        MMStep *step = &steps[count++];
        if (*path == '.') {
            *step = (MMStep){.kind = MM_FIELD, .field = va_arg(*args, const char *)};
            continue;
        }
        *step = (MMStep){.kind = *path == '(' ? MM_PAREN : MM_BRACE, .subscripts = subscripts};
        for (path++; *path != ')' && *path != '}'; path++, step->count++)
            mm_read_subscript(*path, args, subscripts++);
    }
    return count;
}

/* Declares `steps` and `step_count`. They are on the stack, since an assignment drains the pool. */
#define READ_PATH(path)                                                                            \
    size_t room = strlen(path) + 1;                                                                \
    MMStep steps[room];                                                                            \
    DaSubscript subscripts[room];                                                                  \
    va_list args;                                                                                  \
    va_start(args, path);                                                                          \
    __attribute__((unused)) int step_count = read_steps(path, &args, steps, subscripts);           \
    va_end(args)

DArray *mm_read(DArray *base, const char *path, ...) {
    READ_PATH(path);
    switch (path[0]) {
    case '.': return mm_field(base, steps[0].field);
    case '{': return mm_brace(base, steps[0].count, subscripts);
    default:
        return step_count > 1 ? mm_paren_field(base, steps[0].count, subscripts, steps[1].field)
                              : mm_paren1(base, steps[0].count, subscripts);
    }
}

DArray *mm_read_step(DArray *base, MMSequel sequel, int64_t nargout, const char *path, ...) {
    READ_PATH(path);
    if (step_count > 1) {
        int64_t offset =
            base->cls == DA_STRUCT ? mm_quick_offset(base, steps->count, subscripts) : -1;
        if (offset >= 0)
            return mm_paren_field(base, steps->count, subscripts, steps[1].field);
        base = mm_single(mm_step(base, steps, MM_THEN_MORE, 1));
    }
    return mm_step(base, &steps[step_count - 1], sequel, nargout);
}

DArray *mm_view(DArray *base, const char *path, ...) {
    READ_PATH(path);
    return mm_paren_view(base, steps[0].count, subscripts);
}

DArray *mm_read_optional(DArray *base, const char *path, ...) {
    READ_PATH(path);
    DArray *out = NULL;
    mm_paren(base, steps[0].count, subscripts, 0, &out);
    return out;
}

void mm_read_all(int nargout, DArray **out, DArray *base, const char *path, ...) {
    READ_PATH(path);
    mm_paren(base, steps[0].count, subscripts, nargout, out);
}

DArray *mm_read_list(int64_t nargout, DArray *base, const char *path, ...) {
    READ_PATH(path);
    DArray *only = NULL;
    DArray **out = nargout > 1 ? mm_output_places(nargout) : &only;
    mm_paren(base, steps[0].count, subscripts, (int)nargout, out);
    return mm_outputs_as_list(nargout, out);
}

void mm_write(DArray **slot, DArray *value, const char *path, ...) {
    READ_PATH(path);
    mm_assign(slot, step_count, steps, value);
}

void mm_write_list(DArray **slot, DArray *list, int64_t first, const char *path, ...) {
    READ_PATH(path);
    /* Only a call that was asked for nothing can leave a first target nothing to take. */
    if (first == 0 && list->cls != DA_LIST && mm_target_count(*slot, step_count, steps) == 0)
        mm_assign_optional(slot, step_count, steps, list);
    else
        mm_assign_list(slot, step_count, steps, list, first);
}

void mm_erase(DArray **slot, const char *path, ...) {
    READ_PATH(path);
    mm_delete(slot, step_count, steps);
}

int64_t mm_count_targets(DArray *root, const char *path, ...) {
    READ_PATH(path);
    return mm_target_count(root, step_count, steps);
}

int64_t mm_end_after(int position, int count, DArray *root, const char *path, ...) {
    READ_PATH(path);
    return mm_target_end(root, step_count, steps, position, count);
}
