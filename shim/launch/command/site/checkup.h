/* What `isthmus doctor` can learn at a site without running a job. */
#pragma once

#include "shim/launch/command/site/reach.h"

/* A finding is '+' if all is well or else '-', a topic, a tab and a text. */
void launch_add_finding(LaunchWords *findings, bool is_well, const char *topic, const char *text);
/* `plan` is for a job at this site, and need not be complete. */
void launch_check_site(LaunchWords *findings, LaunchPlan *plan, const LaunchReach *reach);
