#include "shim/mpi/collective/sites.h"

static void enrol(ShimRoster *roster, int *members, int member, int me) {
    if (member == me)
        roster->position = roster->size;
    members[roster->size++] = member;
    roster->members = members;
    roster->leader = members[0];
}

ShimSites shim_divide_by_site(ShimSchedule *schedule, const ShimRoster *leaders) {
    const ShimComm *comm = shim_schedule_comm(schedule);
    ShimProcess *const *processes = comm->group->processes;
    int *spokesmen = shim_schedule_require(schedule, 2 * (size_t)leaders->size * sizeof(int));
    int *neighbours = spokesmen + leaders->size;
    ShimSites sites = {.spokesmen.position = SHIM_NONE};
    for (int position = 0; position < leaders->size; position++) {
        int member = shim_roster_at(leaders, position), known = 0;
        while (known < sites.spokesmen.size &&
               processes[spokesmen[known]]->site != processes[member]->site)
            known++;
        if (known == sites.spokesmen.size)
            enrol(&sites.spokesmen, spokesmen, member, comm->me);
        if (processes[member]->site == shim.site)
            enrol(&sites.neighbours, neighbours, member, comm->me);
    }
    return sites;
}
