/* One of the byte streams that share a tunnel, between the tunnel's frames and our descriptors.
 * Each has its own credit, so a reader that stalls holds up no other. */
#pragma once

#include <sys/types.h>

#include "shim/link/bytes.h"
#include "shim/link/list.h"

enum { STRAND_WINDOW = 2 << 20 };

/* Bytes that wait to be written. Zeroed, it is empty. */
typedef struct Backlog {
    LinkWriter all;
    size_t start;
} Backlog;

static inline size_t backlog_size(const Backlog *backlog) {
    return backlog->all.size - backlog->start;
}

void backlog_drop(Backlog *backlog, size_t size);

typedef struct Strand {
    LinkNode node;
    uint32_t number;
    int source, sink; /* -1 once that direction is over; a socket is both */
    bool is_borrowed; /* its descriptors may block, and are not ours to close */
    size_t credit;
    Backlog arrived;
    bool has_far_end; /* no more will arrive */
    bool is_unwritable;
} Strand;

/* Returns how many bytes came, 0 if none can now, or -1 at the end, which it then closes. */
ssize_t strand_read(Strand *strand, uint8_t *bytes, size_t size);
void strand_close_source(Strand *strand);
/* For a sink that has room, or nothing to wait for. Returns how many bytes are done with. */
size_t strand_write(Strand *strand);
void strand_free(Strand *strand);
