/* The environment that a job inherits. An mpirun that sees the variables of another takes itself
 * for a rank and ends in silence, so those must go, while the user's own settings stay. */
#pragma once

#include "shim/launch/command/plan.h"

/* Adds to `environment` the entries of `source` that a new job should have. */
void launch_inherit(LaunchWords *environment, const LaunchWords *source);
/* Gives a plan this process's environment, and its folder unless the plan has one. */
bool launch_adopt_plan(LaunchPlan *plan, LinkError *error);
