/* `isthmus run`: a launcher sees the jobs of a command line through. They are one world, which ends
 * as soon as one of them fails. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "shim/launch/command/command_line.h"
#include "shim/launch/command/commands.h"
#include "shim/launch/command/environment.h"
#include "shim/launch/command/launcher.h"
#include "shim/launch/command/muster.h"
#include "shim/launch/command/process.h"
#include "shim/launch/command/site/placing.h"
#include "shim/launch/world.h"

typedef struct World {
    LaunchPlans *plans;
    const LaunchSite **sites;
    Launcher *launcher;
    LaunchMuster *muster; /* NULL for one job */
    int running, status;
} World;

static void fail(World *world, int status) {
    world->status = status;
    for (int job = 0; job < world->plans->count; job++)
        launch_stop(world->launcher, (uint32_t)job);
}

static void note_ending(void *context, const LaunchEnding *ending) {
    World *world = context;
    world->running--;
    if (world->muster)
        launch_muster_note_end(world->muster, (int)ending->number);
    if (ending->cause && (!ending->was_stopped || !world->status))
        launch_complain("%s", ending->cause);
    if (ending->status == 0 || world->status)
        return;
    if (!ending->cause && !ending->was_stopped && world->running > 0)
        launch_complain("%s ended with status %d, which ends its world", ending->title,
                        ending->status);
    fail(world, ending->status);
}

static bool place(World *world, LinkError *error) {
    LaunchSites *sites = &launch_reach(world->launcher)->sites;
    if (!launch_split_by_site(world->plans, sites, error) ||
        (world->plans->count > 1 && !launch_read_sites(sites, error)))
        return false;
    world->sites = launch_allocate((size_t)world->plans->count, sizeof(const LaunchSite *));
    for (int job = 0; job < world->plans->count; job++) {
        LaunchPlan *plan = &world->plans->items[job];
        if (!launch_adopt_plan(plan, error) ||
            !launch_place(plan, sites, &world->sites[job], error))
            return false;
        plan->reads_input = job == 0;
        for (int other = 0; other < job; other++)
            if (world->sites[other] == world->sites[job] ||
                (!launch_site_is_remote(world->sites[other]) &&
                 !launch_site_is_remote(world->sites[job])))
                plan->shares_nodes = world->plans->items[other].shares_nodes = true;
    }
    return true;
}

/* What is wrong here is found before any login. Relaying needs a router, so a job that is told to
 * relay and given none gets ours. */
static bool prepare(World *world, LinkError *error) {
    LaunchReach *reach = launch_reach(world->launcher);
    for (int remote = 0; remote <= 1; remote++)
        for (int job = 0; job < world->plans->count; job++)
            if (launch_site_is_remote(world->sites[job]) == remote &&
                !launch_prepare(world->launcher, &world->plans->items[job], world->sites[job],
                                error))
                return false;
    bool relays = reach->settings.route == LINK_ROUTE_RELAY || launch_needs_network(reach, NULL);
    return !relays || launch_reach_network(reach, error);
}

static bool seat(World *world, LinkError *error) {
    const LaunchReach *reach = launch_reach(world->launcher);
    LaunchPlan *plans = world->plans->items;
    int count = world->plans->count;
    bool may_queue = false;
    for (int job = 0; job < count; job++)
        may_queue |= plans[job].is_batch;
    world->muster = launch_muster_open(
        reach->network ? launch_network_settings(reach->network) : &reach->settings, count,
        may_queue ? 0 : reach->settings.connect_timeout, error);
    long first_rank = 0;
    for (int job = 0; world->muster && job < count; first_rank += plans[job++].parts->ranks) {
        launch_add_format(&plans[job].variables, LAUNCH_WORLD_VARIABLE "=%d,%s", job,
                          launch_muster_address(world->muster));
        launch_add_format(&plans[job].variables, LAUNCH_FIRST_RANK_VARIABLE "=%ld", first_rank);
    }
    return world->muster &&
           (first_rank <= INT_MAX || link_fail(error, "a world cannot have %ld ranks", first_rank));
}

static bool start(World *world, LinkError *error) {
    if (!place(world, error) || !prepare(world, error) ||
        (world->plans->count > 1 && !seat(world, error)))
        return false;
    for (int job = 0; job < world->plans->count; job++, world->running++)
        if (!launch_start(world->launcher, &world->plans->items[job], world->sites[job],
                          (uint32_t)job, error))
            return false;
    return true;
}

static void attend(World *world) {
    while (world->muster && world->running > 0) {
        launch_turn(world->launcher, launch_muster_descriptor(world->muster));
        bool has_ended;
        int missing = launch_muster_attend(world->muster, &has_ended);
        if (missing < 0 || world->status || launch_is_stopping(world->launcher))
            continue;
        launch_complain("the other jobs wait for '%s', which %s",
                        world->plans->items[missing].parts->command,
                        has_ended ? "ended without joining them in MPI_Init"
                                  : "has not called MPI_Init within ISTHMUS_CONNECT_TIMEOUT");
        fail(world, LAUNCH_EXIT_FAILURE);
    }
}

static int run(LaunchPlans *plans) {
    World world = {.plans = plans};
    LinkSettings settings;
    LinkError error;
    launch_tidy_descriptors(STDERR_FILENO + 1);
    if (!link_settings_read(&settings, &error) ||
        !(world.launcher = launch_open(&settings, plans->items->parts->command, &error))) {
        launch_complain("%s", error.text);
        return LAUNCH_EXIT_FAILURE;
    }
    launch_set_observer(world.launcher, note_ending, &world);
    if (!start(&world, &error)) {
        launch_complain("%s", error.text);
        fail(&world, LAUNCH_EXIT_FAILURE);
    }
    attend(&world);
    launch_muster_close(world.muster);
    world.muster = NULL;
    int signal = launch_see_through(world.launcher);
    launch_close(world.launcher);
    free((void *)world.sites);
    return signal ? launch_die_of(signal) : world.status;
}

int launch_run_command(int argc, char **argv) {
    (void)argc;
    LaunchPlans plans = {0};
    LinkError error;
    bool wants_help = false;
    int status = 0;
    if (!launch_read_command_line(&plans, argv + 1, &wants_help, &error)) {
        launch_complain("%s; see 'isthmus run --help'", error.text);
        status = LAUNCH_EXIT_USAGE;
    } else if (wants_help) {
        fputs(launch_run_usage, stdout);
    } else {
        status = run(&plans);
    }
    launch_plans_free(&plans);
    return status;
}
