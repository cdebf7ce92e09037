/* The M call stack, variables, and try/catch, as generated code uses them.
 *
 * A frame owns the slots of its function's boxed variables; NULL means unassigned. Temporaries live
 * in the pool above the frame's mark, and go at the end of each statement. */
#pragma once

#include "darray/error.h"
#include "darray/value.h"

enum { MM_RECURSION_LIMIT = 5000 };

/* A line of a script that runs in its caller's workspace. `script` counts from 1. */
#define MM_SCRIPT_LINE(script, line) ((script) * ((int64_t)1 << 32) + (line))

/* One call of a script from a function or another script. */
typedef struct MMScriptCall {
    const char *name, *file;
    int64_t called_at; /* a line, in the same encoding */
} MMScriptCall;

typedef struct MMFrameInfo {
    const char *name, *file;
    int slot_count;
    const MMScriptCall *scripts;
    /* Only where the workspace escapes: the names of the first `named_count` slots. */
    int named_count;
    const char *const *names;
    const struct MMClass *owner; /* of a method, and of what is written inside one */
    int linkable_count;          /* of those names: the first so many are read through `links` */
} MMFrameInfo;

typedef struct MMExtras MMExtras;

/* Both are -1 for a script. */
typedef struct MMCounts {
    int nargin, nargout;
} MMCounts;

typedef struct MMFrame {
    struct MMFrame *caller;
    const MMFrameInfo *info;
    DArray **slots;
    /* NULL, or for each slot the global or persistent place that stands in for it, or NULL. */
    DArray ***links;
    size_t mark;
    int depth;
    int64_t line;
    MMExtras *extras;               /* the variables that have no slot; see workspace.h */
    const MMCounts *shared;         /* NULL unless its variables may be used by name just now */
    const char *const *input_names; /* of the call that it is making, for inputname; or NULL */
} MMFrame;

/* The innermost frame. Below the program's first one lies a root frame with no info. */
extern MMFrame *mm_frame;
extern const char *mm_stack_floor; /* a frame below this address would risk the C stack */

_Noreturn void mm_fail_recursion(void) __attribute__((cold));

static inline void mm_enter(MMFrame *frame, const MMFrameInfo *info, DArray **slots) {
    *frame = (MMFrame){.caller = mm_frame,
                       .info = info,
                       .slots = slots,
                       .mark = da_mark(),
                       .depth = mm_frame->depth + 1};
    mm_frame = frame;
    if (frame->depth > MM_RECURSION_LIMIT ||
        (const char *)__builtin_frame_address(0) < mm_stack_floor)
        mm_fail_recursion();
}

/* Pops the innermost frame. The `count` results, which may be NULL, survive as temporaries of the
 * caller; everything else that the frame owned is released. */
void mm_leave(int count, DArray *const *results);

/* Pops frames until `frame` is the innermost. */
void mm_leave_to(const MMFrame *frame);

/* Ends a statement: releases the innermost frame's temporaries. */
void mm_drain(void);
/* Assigns a variable and ends the statement. NULL clears the variable. */
void mm_set(DArray **slot, DArray *value);
/* Assigns a real scalar, reusing the old box if it can. Leaves the temporaries alone. */
void mm_set_scalar(DArray **slot, DaClass cls, double value);
/* Empties a slot, and makes its value a temporary. */
DArray *mm_take(DArray **slot);
/* Turns a temporary into a reference that the caller owns, taking it out of the pool. */
DArray *mm_claim(DArray *temporary);
_Noreturn void mm_fail_undefined(const char *name) __attribute__((cold));
_Noreturn void mm_fail_unset_output(const char *name) __attribute__((cold));

/* Where the variable of slot `index` lives now. */
static inline DArray **mm_place(const MMFrame *frame, int index) {
    return frame->links && frame->links[index] ? frame->links[index] : &frame->slots[index];
}

/* The lasting place of a global variable, which is [] at first. */
DArray **mm_global(const char *name);
/* `global name`: links slot `index` of the innermost frame. A new global takes the local value. */
void mm_link_global(int index, const char *name);

/*     mm_try_begin(&attempt);
 *     if (setjmp(attempt.jump.jump)) { exception = mm_catch(&attempt); ... }
 *     ... mm_try_end(&attempt);
 *
 * The frames that an error leaves are released before the jump, while they still exist. That
 * holds for a plain DaTry too, but C code that catches the errors of M code (cellfun's
 * ErrorHandler) should use an MMTry: mm_catch also drains the pool and gives the MException. */
typedef struct MMTry {
    DaTry jump;
    size_t mark;
} MMTry;

void mm_try_begin(MMTry *attempt);
void mm_try_end(MMTry *attempt);
DArray *mm_catch(MMTry *attempt); /* the MException */
/* Raises an MException. It keeps its stack if it has one. */
_Noreturn void mm_throw(DArray *exception);
/* Prints a warning on standard error, unless it is switched off. */
void mm_warn(const char *identifier, const char *format, ...) __attribute__((format(printf, 2, 3)));
