#include "shim/link/endpoint/replay.h"

#include <stdlib.h>
#include <string.h>

typedef struct Kept {
    LinkNode node;
    const void *lender;
    const uint8_t *rest; /* the payload, unless it is among the bytes */
    size_t size, rest_size;
    uint8_t bytes[];
} Kept;

static Kept *kept_at(LinkNode *node) {
    return LINK_ITEM(node, Kept, node);
}

bool link_replay_add(LinkReplay *replay, const uint8_t *head, size_t head_size, const void *payload,
                     size_t size, const void *lender) {
    size_t copied = lender ? 0 : size;
    Kept *kept = malloc(sizeof *kept + head_size + copied);
    if (!kept)
        return false;
    *kept = (Kept){.lender = lender,
                   .rest = lender ? payload : NULL,
                   .size = head_size + copied,
                   .rest_size = size - copied};
    memcpy(kept->bytes, head, head_size);
    if (copied > 0)
        memcpy(kept->bytes + head_size, payload, copied);
    link_list_append(&replay->frames, &kept->node);
    return true;
}

bool link_replay_keep(LinkReplay *replay, const void *lender) {
    for (LinkNode *node = replay->frames.first; node; node = node->next) {
        Kept *kept = kept_at(node);
        if (kept->lender != lender)
            continue;
        uint8_t *copy = malloc(kept->rest_size);
        if (!copy)
            return false;
        kept->rest = memcpy(copy, kept->rest, kept->rest_size);
        kept->lender = NULL;
    }
    return true;
}

void link_replay_trim(LinkReplay *replay, uint64_t frame) {
    for (; replay->first_frame < frame && replay->frames.first; replay->first_frame++) {
        Kept *kept = kept_at(link_list_take(&replay->frames));
        replay->first_byte += kept->size + kept->rest_size;
        if (!kept->lender)
            free((void *)kept->rest);
        free(kept);
    }
}

static void put_after(LinkWriter *output, const uint8_t *bytes, size_t size, uint64_t *skipped) {
    size_t passed = *skipped < size ? (size_t)*skipped : size;
    *skipped -= passed;
    if (passed < size)
        link_put_bytes(output, bytes + passed, size - passed);
}

bool link_replay_write(const LinkReplay *replay, uint64_t byte, LinkWriter *output) {
    if (byte < replay->first_byte)
        return false;
    uint64_t skipped = byte - replay->first_byte;
    for (LinkNode *node = replay->frames.first; node; node = node->next) {
        const Kept *kept = kept_at(node);
        put_after(output, kept->bytes, kept->size, &skipped);
        put_after(output, kept->rest, kept->rest_size, &skipped);
    }
    return skipped == 0 && !output->failed;
}
