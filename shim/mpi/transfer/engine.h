/* The inside of transfer.h: one matching engine for the messages of links and of the native MPI.
 *
 * A receive that only a sender in this job can satisfy is given to the native MPI, unless an
 * earlier one that waits here might want the same message. Every other receive waits here. While
 * one of those could take a native message, native messages are drawn out by matched probes and
 * join the envelopes from the links. So each message is offered once, to the receives in their
 * order. */
#pragma once

#include "shim/link/list.h"
#include "shim/mpi/transfer.h"

/* The body may remove the node that it is given. */
#define SHIM_EACH(node, list)                                                                      \
    for (LinkNode *node = (list)->first, *node##_after = NULL;                                     \
         node && (node##_after = node->next, true); node = node##_after)

typedef enum ShimStage {
    SHIM_POSTED,    /* a receive, waiting in a mailbox */
    SHIM_LENT,      /* the same, while the native MPI has it too */
    SHIM_IN_NATIVE, /* from here on only its owner touches it */
    SHIM_ON_LINK,
    SHIM_IN_TASK,
    SHIM_ENDED,   /* but its data may have to be unpacked */
    SHIM_SETTLED, /* its result is final */
} ShimStage;

struct ShimTransfer {
    LinkTransfer link; /* first, so that the link's callback finds the rest */
    _Atomic ShimStage stage;
    ShimMatch match;
    bool is_receive, is_orphan;
    bool is_spoken_for; /* by a parked message */
    ShimData data;
    ShimBuffer buffer; /* with a type of our own, while the native MPI may yet be given it */
    bool holds_type;
    MPI_Request request;
    size_t buffered; /* its share of the attached buffer */

    size_t message_size;
    const LinkFormat *foreign; /* if set, link.data is memory of our own, in that format */

    ShimResult result;
    int error;
    char *cause;

    uint64_t order;
    LinkNode in_mailbox, in_queue, in_orphans;
};

typedef struct ShimParked ShimParked;

/* A message that no receive has taken. It is on a link, parked, or else native. */
struct ShimArrival {
    int member, tag;
    size_t size;
    LinkMessage *message;
    ShimParked *parked;
    MPI_Message native;
    LinkNode in_mailbox, in_queue;
};

/* What waits for one sender. Having one of these for each keeps searches short. */
typedef struct ShimQueues {
    LinkList posted, arrived;
} ShimQueues;

struct ShimMailbox {
    uint64_t context;
    ShimMailbox *next; /* with the same hash */
    ShimComm *comm;    /* NULL while the communicator is still being made here */
    ShimChannel channel;

    LinkList posted, arrived; /* all of them, in order */
    ShimQueues *queues;       /* by member, with the wildcard receives at SHIM_ANY */

    bool hears_native;  /* a wildcard may match a sender in this job */
    int wanting_native; /* posted receives that such a sender could satisfy */
    LinkNode in_wanting;
    bool is_lent;
    LinkPeer *spoiler; /* a peer whose end means that a wildcard might wait for ever */
};

/* All under the lock, though the atomic fields may be read without it. */
typedef struct ShimEngine {
    LinkList wanting;        /* the mailboxes that want native messages */
    atomic_bool needs_polls; /* there are some */
    atomic_bool has_lent;
    atomic_int task_count;
    atomic_uint events; /* counts whatever could end a wait */
    bool is_stopping;
} ShimEngine;

extern ShimEngine shim_engine;
extern const LinkHandlers shim_link_handlers;

static inline ShimMailbox *shim_mailbox_of(ShimMatch match) {
    return match.comm->mailboxes[match.channel];
}

static inline bool shim_may_be_native(ShimMatch from) {
    return from.member == SHIM_ANY ? shim_mailbox_of(from)->hears_native
                                   : !from.comm->members[from.member].peer;
}

/* mailbox.c */
void shim_mailboxes_free_all(void);
void shim_mailboxes_empty_locked(void);

/* match.c */
void shim_post_locked(ShimTransfer *receive);
void shim_unpost_locked(ShimTransfer *receive);
/* Gives the message to the first receive that wants it, or else queues a copy of `arrival`. */
void shim_offer_locked(ShimMailbox *mailbox, const ShimArrival *arrival);
/* Offers again, in order, all that is queued. */
void shim_reoffer_locked(ShimMailbox *mailbox);
ShimArrival *shim_find_arrival_locked(ShimMatch from);
void shim_dequeue_locked(ShimArrival *arrival);
/* The peer whose end means that no more such messages can be counted on, or NULL. */
LinkPeer *shim_dead_end_locked(ShimMatch from);
void shim_fail_dead_ends_locked(ShimMailbox *mailbox);

/* receive.c */
void shim_accept_locked(ShimTransfer *receive, const ShimArrival *arrival);
/* The format of a message's data, or NULL if it needs no converting. */
const LinkFormat *shim_foreign_format(const LinkMessage *message);
void shim_discard_locked(ShimArrival *arrival);

/* parked.c */
void shim_park_locked(ShimArrival *arrival);
/* With a NULL receive, drops it. */
void shim_unpark_locked(ShimParked *parked, ShimTransfer *receive);

/* native.c */
void shim_native_send(ShimTransfer *send, ShimBuffer buffer, ShimMode mode);
/* `message` is NULL to post by the transfer's own match. */
int shim_native_receive(ShimTransfer *receive, ShimBuffer buffer, MPI_Message *message);
/* Settles the transfer if it has ended. With `patient`, it may wait for that. */
bool shim_native_test(ShimTransfer *transfer, bool patient);
/* True if the receive had not matched, and now has no native request. */
bool shim_native_take_back(ShimTransfer *receive);
/* Draws out one native message, if there is one. */
bool shim_draw_native_locked(ShimMailbox *mailbox);
bool shim_serve_wanting_locked(void);

/* lend.c */
void shim_reclaim_locked(void);

/* poller.c */
/* For when a mailbox begins to want native messages. */
void shim_poller_rouse_locked(void);
bool shim_poller_is_running(void);
void shim_poller_stop(void);

/* transfer.c */
ShimTransfer *shim_transfer_new(ShimMatch match, bool is_receive);
/* Ends a transfer that no other thread will touch, with the cause that is on record. */
ShimTransfer *shim_transfer_settle(ShimTransfer *transfer, int error);
void shim_transfer_advance_locked(ShimTransfer *transfer, ShimStage stage);
void shim_transfer_fail_locked(ShimTransfer *transfer, int error, const char *cause);
void shim_transfer_link_finished(LinkTransfer *link);
void shim_transfer_free(ShimTransfer *transfer);

/* task.c */
/* Returns whether any moved. */
bool shim_tasks_advance(void);
/* For MPI_Finalize, in a program that has not waited for them. */
void shim_tasks_forget(void);

/* orphans.c */
void shim_orphan_ended_locked(ShimTransfer *transfer);
/* For MPI_Finalize: gives up all receives, and waits until every send has arrived. */
void shim_transfers_stop(void);

/* send.c */
void shim_buffered_release_locked(size_t size);
