/* The command line of `isthmus run`, as a plan for each job. */
#pragma once

#include "shim/launch/command/site/sites.h"

/* Zeroed, it is empty. */
typedef struct LaunchPlans {
    LaunchPlan *items;
    int count;
} LaunchPlans;

extern const char launch_run_usage[];

/* A plan has 0 ranks if the line gives none. */
bool launch_read_command_line(LaunchPlans *plans, char **words, bool *wants_help, LinkError *error);
/* Where a list of hosts names sites, makes a job of each, and of each run of other hosts. */
bool launch_split_by_site(LaunchPlans *plans, LaunchSites *sites, LinkError *error);
void launch_plans_free(LaunchPlans *plans);
