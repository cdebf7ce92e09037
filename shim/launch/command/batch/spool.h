/* A batch job's folder, which the login host and the nodes share. It is all that the watcher and
 * the job say to each other, so a job needs no route back to be watched. */
#pragma once

#include "shim/launch/command/plan.h"

#define SPOOL_PLAN "plan"
#define SPOOL_SCRIPT "script"
#define SPOOL_LOG "log"       /* what the scheduler and the script print */
#define SPOOL_OUTPUT "output" /* it exists once the job has started */
#define SPOOL_ERRORS "errors"
#define SPOOL_STATUS "status" /* it appears whole, once the job has ended */
#define SPOOL_CAUSE "cause"   /* why the job did not run to its end */

/* Makes the folder, with the plan and the script. The plan owns the path. NULL if it fails. */
const char *launch_make_spool(LaunchPlan *plan, const char *own_command, LinkError *error);
/* Fills in an empty plan, with this process's environment. */
bool launch_read_spooled_plan(const char *folder, LaunchPlan *plan, LinkError *error);

/* A file appears whole. Reading fails if it is not there. */
bool launch_spool_write(const char *folder, const char *name, const void *bytes, size_t size);
bool launch_spool_read(const char *folder, const char *name, LinkError *text);
