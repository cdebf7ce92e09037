/* The frames that a channel has sent and the other side has not yet acknowledged, from which a
 * stream that drops is made good. A long send's fragments are copied only if it ends first. */
#pragma once

#include "shim/link/bytes.h"
#include "shim/link/list.h"

/* Zeroed, it is empty. */
typedef struct LinkReplay {
    LinkList frames;
    uint64_t first_frame, first_byte; /* how many came before the first that is kept */
} LinkReplay;

/* With a `lender`, the payload stays where it is until link_replay_keep. Each of these two returns
 * false if memory ran out. */
bool link_replay_add(LinkReplay *replay, const uint8_t *head, size_t head_size, const void *payload,
                     size_t size, const void *lender);
bool link_replay_keep(LinkReplay *replay, const void *lender);
/* Forgets the frames before this one. */
void link_replay_trim(LinkReplay *replay, uint64_t frame);
/* Adds all that was sent from this byte on. False if that is not among those kept. */
bool link_replay_write(const LinkReplay *replay, uint64_t byte, LinkWriter *output);
