/* A plan as bytes, for another site or for a batch job. It leaves out the environment, which is
 * theirs to give, and whatever completing the plan has added. */
#pragma once

#include "shim/launch/command/plan.h"
#include "shim/link/bytes.h"

void launch_put_plan(LinkWriter *record, const LaunchPlan *plan);
/* Fills in an empty plan, which the caller frees even after a failure. */
bool launch_get_plan(LinkReader *record, LaunchPlan *plan, LinkError *error);

/* A list is a count of 32 bits and its texts. No count is believed beyond what the rest of the
 * record could hold. */
void launch_put_words(LinkWriter *record, const LaunchWords *words);
void launch_get_words(LinkReader *record, LaunchWords *words);
int launch_get_count(LinkReader *record);
