/* A job at this site, as the launcher sees it: one child process, whose exit status is the job's,
 * and a lifeline to it, whose closing stops the job. */
#pragma once

#include <sys/types.h>

#include "shim/launch/command/plan.h"

typedef struct LaunchJob {
    pid_t process;
    int lifeline;                /* -1 once the job has been told to stop */
    const char *command, *title; /* the second names it in a sentence */
    const char *folder, *memory; /* or NULL */
    LaunchWords texts;
} LaunchJob;

/* Makes it a job with a name and no process. */
void launch_name_job(LaunchJob *job, const LaunchPlan *plan);
/* Starts a complete plan from this node, or submits it. */
bool launch_start_job(LaunchJob *job, LaunchPlan *plan, const LaunchPrefix *prefix,
                      LinkError *error);
/* Does not wait. */
void launch_stop_job(LaunchJob *job);
/* These are for a job whose process has been reaped. A batch job may have failed for a cause that
 * is not its program's. */
bool launch_job_has_cause(const LaunchJob *job, LinkError *cause);
void launch_job_free(LaunchJob *job);
