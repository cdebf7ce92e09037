/* The inside of a launcher, for launcher.c and for spawning.c, which answers ranks. */
#pragma once

#include "shim/launch/command/job.h"
#include "shim/launch/command/launcher.h"

typedef struct LaunchEntry {
    LaunchJob job;          /* of one at another site, only its title */
    LaunchSession *session; /* NULL at this site */
    uint32_t number;        /* the owner's, or for a spawn our own */
    bool is_owners, is_spawned, is_batch, is_stopped;
    LaunchMpi mpi;
    long ranks;
    LinkPeer *requester;    /* while a spawn waits for the job to join */
    LaunchControl *control; /* the requester's */
    struct LaunchEntry *next;
} LaunchEntry;

struct Launcher {
    LaunchPrefix prefix;
    LaunchReach reach;
    LaunchControl *control;
    char address[LINK_ADDRESS_TEXT_BYTES];
    LaunchControl *relayed; /* for ranks on nodes, once there is a router of our own */
    char pass[LINK_ADDRESS_TEXT_BYTES + 40]; /* what LAUNCH_GATEWAY_VARIABLE holds */
    int signals;
    LaunchEntry *entries;
    uint32_t spawn_count;
    void (*ended)(void *context, const LaunchEnding *ending);
    void *context;
    LinkTime stop_deadline; /* 0 until every job has been told to stop */
    int stop_signal;
};

LaunchEntry *launch_start_entry(Launcher *launcher, LaunchPlan *plan, const LaunchSite *site,
                                uint32_t number, LinkError *error);
void launch_stop_entry(LaunchEntry *entry);

/* spawning.c */
/* Tells a job of this site how to reach the router, and us through it. */
bool launch_give_routes(Launcher *launcher, LaunchPlan *plan, LinkError *error);
void launch_answer_ranks(Launcher *launcher, LaunchControl *control);
void launch_report_spawn(const LaunchEntry *entry, const LaunchEnding *ending);
