/* Jobs that use one router lie at one site. Where a site has several, one leader speaks for it, so
 * that data crosses between two sites once. */
#pragma once

#include "shim/mpi/collective/schedule.h"
#include "shim/mpi/collective/team.h"

typedef struct ShimSites {
    ShimRoster spokesmen;  /* the first leader of each site */
    ShimRoster neighbours; /* the leaders at this process's site */
} ShimSites;

/* Keeps the order of `leaders`, which includes this process. The rosters last as the schedule does.
 */
ShimSites shim_divide_by_site(ShimSchedule *schedule, const ShimRoster *leaders);
