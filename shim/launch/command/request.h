/* The launcher's reading of a spawn message, whose fields control.h lists. */
#pragma once

#include "shim/launch/command/plan.h"
#include "shim/link/bytes.h"

/* Fills in an empty plan. The caller frees it, even after a failure. */
bool launch_plan_spawn(LaunchPlan *plan, LinkReader *body, LinkError *error);
