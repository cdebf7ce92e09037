/* The link between a rank and its launcher, or between two launchers.
 *
 * Each spawn has an endpoint of its own, which lasts until the job has joined or failed, so a peer
 * stands for one job. The link keeps out of the way of users' traffic: it takes the best route
 * whatever is forced, and uses no fixed port or advertised address. One thread uses a control at a
 * time. */
#pragma once

#include "shim/link/bytes.h"
#include "shim/link/link.h"
#include "shim/link/wait.h"

/* Holds the launcher's address, in the ranks' environment. */
#define LAUNCH_ADDRESS_VARIABLE "ISTHMUS_LAUNCHER"

/* Holds "PASS,ADDRESS" for the launcher on a site's gateway, which nodes reach through its router.
 * The key is not enough there, since other sites have it: a spawn begins with the pass, as a text.
 */
#define LAUNCH_GATEWAY_VARIABLE "ISTHMUS_GATEWAY_LAUNCHER"

/* The context of every message. A refusal has the same form in all versions. */
enum { LAUNCH_VERSION = 1 };

/* The tag of a message. A spawn is its parent's port, its MPI, its folder, the environment as a
 * list, and a count of programs; each is a command, a list of arguments, a count of ranks, and a
 * count of keys with their names and values. Counts have 32 bits, and a list is a count of texts.
 */
typedef enum LaunchMessageKind {
    LAUNCH_GONE = 0,    /* never sent: the peer has ended or is lost */
    LAUNCH_REFUSED = 1, /* a text, which says why */
    LAUNCH_SPAWN = 2,
    LAUNCH_STARTED = 3,  /* an empty text */
    LAUNCH_ENDED = 4,    /* a text, which says how */
    LAUNCH_CANCEL = 5,   /* an empty text */
    LAUNCH_QUEUED = 6,   /* as LAUNCH_STARTED, but it may wait for any time */
    LAUNCH_REGISTER = 7, /* a text: ask again, once the parents have registered at this router */
    LAUNCH_ENLIST = 8,   /* the number of a world's job (4), and then its roster */
    LAUNCH_ROSTER = 9,   /* those of all the jobs */
    LAUNCH_PING = 10,    /* any bytes */
    LAUNCH_PONG = 11,    /* none */
    LAUNCH_ASK_GATEWAY = 12, /* a text: only the gateway's launcher can reach that site */
} LaunchMessageKind;

typedef enum LaunchRoutes { LAUNCH_DIRECTLY, LAUNCH_BY_ROUTER, LAUNCH_ONLY_BY_ROUTER } LaunchRoutes;

typedef struct LaunchMessage {
    LinkPeer *peer;
    uint64_t version;
    int32_t kind;
    LinkReader body;
} LaunchMessage;

typedef struct LaunchControl LaunchControl;

/* `launcher` is a launcher's title, or NULL in a rank. Only a launcher listens, on the host of
 * ISTHMUS_LISTEN, for ranks on other nodes. */
LaunchControl *launch_control_open(const LinkSettings *settings, const char *launcher,
                                   LaunchRoutes routes, LinkError *error);
void launch_control_close(LaunchControl *control);
const LinkAddress *launch_control_address(const LaunchControl *control);
/* As link_set_status. */
void launch_control_set_status(LaunchControl *control, char *lines);

/* From now on it answers pings by itself, and gives no messages. */
void launch_control_echo(LaunchControl *control);

/* Blocks, for the timeout at most, or until `cancel` is readable. The reference lasts until it is
 * released or the control closes. */
LinkPeer *launch_control_connect(LaunchControl *control, const char *address, int cancel,
                                 LinkError *error);
/* Whether it has closed its control in good order. */
bool launch_control_has_ended(LaunchControl *control, const LinkPeer *peer);
void launch_control_retain(LaunchControl *control, LinkPeer *peer);
void launch_control_release(LaunchControl *control, LinkPeer *peer);

/* These return false if memory ran out. */
bool launch_control_send(LaunchControl *control, LinkPeer *peer, LaunchMessageKind kind,
                         const LinkWriter *body);
bool launch_control_say(LaunchControl *control, LinkPeer *peer, LaunchMessageKind kind,
                        const char *text);

/* Readable when a message has come since launch_control_next last returned false. */
int launch_control_descriptor(const LaunchControl *control);
/* Does not block. The message and its peer last until the next call. */
bool launch_control_next(LaunchControl *control, LaunchMessage *message);
/* Waits for one from this peer, and drops those of others. */
bool launch_control_await(LaunchControl *control, const LinkPeer *peer, LinkLimit limit,
                          LaunchMessage *message, LinkError *error);
