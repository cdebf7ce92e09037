/* What generated code does with slots, beyond core/frame.h. */
#pragma once

#include "runtime/matlab/compiled/elements.h"
#include "runtime/matlab/core/lasting.h"

/* A new reference, or NULL for NULL. */
MM_INLINE DArray *mm_share(DArray *value) {
    return value ? da_retain(value) : NULL;
}

/* Empties a slot, and gives its reference to the caller. */
MM_INLINE DArray *mm_move(DArray **slot) {
    DArray *value = *slot;
    *slot = NULL;
    return value;
}

MM_INLINE void mm_forget(DArray **slot) {
    da_release(mm_move(slot));
}

/* mm_set_scalar, for a variable that a loop boxes only because it may be unassigned. */
MM_INLINE void mm_reset_scalar(DArray **slot, DaClass cls, double value) {
    if (mm_is_scalar(*slot, cls) && mm_likely(da_is_writable(*slot)))
        mm_set_element(*slot, cls, 0, value);
    else
        mm_set_scalar(slot, cls, value);
}

/* da_store, inline. */
MM_INLINE void mm_keep(DArray **slot, DArray *value) {
    DArray *old = *slot;
    *slot = mm_share(value);
    da_release(old);
}

/* to = from, where `from` is not read again. */
MM_INLINE void mm_transfer(DArray **to, DArray **from) {
    DArray *old = *to;
    *to = mm_move(from);
    da_release(old);
}

/* The field of a 1x1 struct (borrowed), or NULL for anything else, NULL too. */
DArray *mm_peek(const DArray *base, const char *field);

MM_INLINE DArray *mm_if_plain(DArray *value) {
    return value && da_is_plain(value) ? value : NULL;
}

/* These link a slot of the innermost frame, and say whether the variable is still []. */
MM_INLINE bool mm_declare_global(const MMFrame *frame, int index, const char *name,
                                 MMGlobal **known) {
    if (mm_likely(*known && (*known)->exists && !frame->slots[index])) {
        frame->links[index] = &(*known)->value;
    } else {
        mm_link_global(index, name);
        *known = mm_find_global(name);
    }
    return (*known)->value->numel == 0;
}

MM_INLINE bool mm_declare_persistent(const MMFrame *frame, int index, DArray **place) {
    bool is_new = !*place;
    if (is_new)
        mm_keep_persistent(place);
    frame->links[index] = place;
    return is_new;
}

/* The variables in the workspace that a function shares with its nested ones. */
MM_INLINE DArray **mm_shared_places(const DArray *workspace) {
    return da_slots(workspace)[0]->data;
}

MM_INLINE bool mm_declare_shared(DArray **slot, DArray ***link, const DArray *workspace,
                                 int place) {
    *link = &mm_shared_places(workspace)[place];
    if (*slot)
        mm_transfer(*link, slot);
    return true;
}

/* `clear` of a variable that may be linked. */
void mm_unlink(int index);

/* What `ans` is after a statement that gave `value`: NULL, a list or a value. */
DArray *mm_answer(DArray *value, DArray *old);
/* mm_echo, if there is a value. */
void mm_show(const char *name, DArray *value);
/* Whether the left operand of | or & in a condition is a scalar of this truth. */
bool mm_decides(const DArray *value, bool truth);
_Noreturn void mm_unreachable(void) __attribute__((cold));
