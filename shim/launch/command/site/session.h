/* A launcher's hold on another site: one login, for all the jobs there. If it ends, they do. */
#pragma once

#include "shim/launch/command/site/login.h"
#include "shim/launch/command/site/network.h"

typedef struct LaunchSession {
    const LaunchSite *site;
    LaunchNetwork *network;
    LaunchLogin login;
    LinkPeer *beacon;              /* the agent's */
    const char *version, *command; /* of its Isthmus */
    LinkError fallback;            /* why its open port is not used, or empty */
    bool is_leaving;
    LaunchWords texts;
    struct LaunchSession *next;
} LaunchSession;

typedef struct LaunchVisit {
    const LaunchSite *site;
    LaunchNetwork *network;
    const char *own_command;
    bool is_open;   /* our router has a port that other sites can reach */
    bool gives_key; /* to a site that has none */
    int cancel;     /* a descriptor that calls the wait off */
} LaunchVisit;

/* Blocks until the site has answered and the route to it has been tried. */
LaunchSession *launch_session_open(const LaunchVisit *visit, LinkError *error);
void launch_session_close(LaunchSession *session);

/* Blocks for the next message, and fails if the site refuses or is lost. */
bool launch_session_await(LaunchSession *session, LinkLimit limit, TunnelMessage *message,
                          LinkError *error);
/* `kind` is TALK_START or TALK_CHECK. */
void launch_session_send_plan(LaunchSession *session, int kind, uint32_t number,
                              const LaunchPlan *plan);
