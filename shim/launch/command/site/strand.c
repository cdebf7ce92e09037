#include "shim/launch/command/site/strand.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "shim/link/error.h"

void backlog_drop(Backlog *backlog, size_t size) {
    backlog->start += size;
    size_t left = backlog_size(backlog);
    if (left > backlog->start || backlog->start == 0)
        return;
    memcpy(backlog->all.bytes, backlog->all.bytes + backlog->start, left);
    backlog->all.size = left;
    backlog->start = 0;
}

static void let_go(Strand *strand, int *end) {
    if (*end >= 0 && strand->source != strand->sink && !strand->is_borrowed)
        close(*end);
    *end = -1;
}

void strand_close_source(Strand *strand) {
    let_go(strand, &strand->source);
}

ssize_t strand_read(Strand *strand, uint8_t *bytes, size_t size) {
    ssize_t count = read(strand->source, bytes, size < strand->credit ? size : strand->credit);
    if (count > 0) {
        strand->credit -= (size_t)count;
        return count;
    }
    if (count < 0 && errno == EAGAIN)
        return 0;
    strand_close_source(strand);
    return -1;
}

/* What a pipe with room takes without blocking, in whole lines so that jobs do not mix theirs. */
static size_t safe_size(const uint8_t *bytes, size_t size) {
    const uint8_t *last = size > PIPE_BUF ? memrchr(bytes, '\n', PIPE_BUF) : NULL;
    return size <= PIPE_BUF ? size : last ? (size_t)(last - bytes) + 1 : PIPE_BUF;
}

size_t strand_write(Strand *strand) {
    size_t size = backlog_size(&strand->arrived);
    if (size > 0 && strand->sink >= 0) {
        const uint8_t *bytes = strand->arrived.all.bytes + strand->arrived.start;
        ssize_t count =
            write(strand->sink, bytes, strand->is_borrowed ? safe_size(bytes, size) : size);
        if (count >= 0 || errno == EAGAIN) {
            size = count > 0 ? (size_t)count : 0;
        } else {
            if (strand->is_borrowed && errno != EPIPE)
                link_warn("the output of another site is lost: %m");
            strand->is_unwritable = true;
            let_go(strand, &strand->sink);
        }
    }
    backlog_drop(&strand->arrived, size);
    if (strand->has_far_end && backlog_size(&strand->arrived) == 0 && strand->sink >= 0) {
        if (!strand->is_borrowed)
            shutdown(strand->sink, SHUT_WR);
        let_go(strand, &strand->sink);
    }
    return size;
}

void strand_free(Strand *strand) {
    let_go(strand, &strand->source);
    let_go(strand, &strand->sink);
    link_list_remove(&strand->node);
    free(strand->arrived.all.bytes);
    free(strand);
}
