/* The launcher owns jobs, at this site and at others. It starts them, for its owner or for a rank
 * that spawns, and reports how they end. One job's failure stops no other. */
#pragma once

#include "shim/launch/command/site/reach.h"

typedef struct Launcher Launcher;

/* Takes over the process's signals, so it comes before any thread. `owner` names, to people, the
 * program that it serves. */
Launcher *launch_open(const LinkSettings *settings, const char *owner, LinkError *error);
void launch_close(Launcher *launcher);
const char *launch_address(const Launcher *launcher);
const LaunchPrefix *launch_prefix(const Launcher *launcher);
LaunchReach *launch_reach(Launcher *launcher);

/* How one of the owner's jobs ended. */
typedef struct LaunchEnding {
    uint32_t number;
    int status;
    const char *title;
    const char *cause; /* if it never ran, or its site was lost; otherwise NULL */
    bool was_stopped;
} LaunchEnding;

void launch_set_observer(Launcher *launcher,
                         void (*ended)(void *context, const LaunchEnding *ending), void *context);

/* Completes a plan for this site, or logs in at the other. `site` is launch_place's. */
bool launch_prepare(Launcher *launcher, LaunchPlan *plan, const LaunchSite *site, LinkError *error);
/* For a plan that is prepared. The number is the owner's name for the job. */
bool launch_start(Launcher *launcher, LaunchPlan *plan, const LaunchSite *site, uint32_t number,
                  LinkError *error);

/* None of these waits. */
void launch_stop(Launcher *launcher, uint32_t number);
void launch_stop_all(Launcher *launcher);
void launch_signal_all(Launcher *launcher, int signal);

/* Waits for something to do, and does it. Returns whether `watched`, which may be -1, is readable.
 * It comes back within a second. */
bool launch_turn(Launcher *launcher, int watched);
bool launch_has_jobs(const Launcher *launcher);
bool launch_is_stopping(const Launcher *launcher);
/* Serves until no job is left at any site. Returns the signal that stopped them, or 0. */
int launch_see_through(Launcher *launcher);
