/* The text ahead of a scanner, from a value or from an open file.
 *
 * A file is read only as far as the scanner goes, and what it does not use is given back. So many
 * short scans cost no more than one long one. A scanner takes a step, and takes it again if
 * mm_window_grows says that the step may have been cut short. */
#pragma once

#include "runtime/matlab/builtins/files/stream.h"

typedef struct MMWindow {
    MMSpan text; /* moves when it grows */
    const MMCall *call;
    MMStream *stream; /* NULL if the text is a value */
    MMBytes bytes;
    bool has_more;
} MMWindow;

/* On the file whose id is the first argument. */
MMWindow mm_open_window(const MMCall *call);
void mm_widen_window(MMWindow *window);
/* Leaves the file after the first `used` chars. */
void mm_close_window(const MMWindow *window, int64_t used);

/* Reads on, and returns true, if `at` is so near the edge that a scanner may have looked over it.
 */
static inline bool mm_window_grows(MMWindow *window, int64_t at) {
    enum { FARTHEST_LOOK = 64 };
    if (!window->has_more || at + FARTHEST_LOOK < window->text.length)
        return false;
    mm_widen_window(window);
    return true;
}
