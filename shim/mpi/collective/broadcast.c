/* Broadcasts and barriers. A broadcast goes down a tree of sites and then of their jobs, so its
 * data enters each once, and then through each job. */
#include "shim/mpi/collective/algorithm.h"
#include "shim/mpi/collective/sites.h"

void shim_add_spread(ShimSchedule *schedule, const ShimRoster *roster, ShimBuffer buffer) {
    ShimTree tree;
    shim_tree_lay(&tree, roster);
    if (tree.parent != SHIM_NONE) {
        shim_add_transfer(schedule, SHIM_RECEIVE, tree.parent, buffer);
        shim_add_fence(schedule);
    }
    for (int i = tree.child_count - 1; i >= 0; i--) /* the deepest subtree first */
        shim_add_transfer(schedule, SHIM_SEND, tree.children[i].member, buffer);
}

/* The part shares its leader's fate, so that a job's ranks agree on whether the call failed. */
void shim_add_part_broadcast(ShimSchedule *schedule, const ShimRoster *part, ShimBuffer buffer) {
    if (shim_packed_size(buffer) == 0)
        return;
    if (part->position == 0)
        shim_add_reckoning(schedule);
    if (shim_part_is_native(shim_schedule_comm(schedule), part))
        shim_add_native_broadcast(schedule, part->leader, buffer);
    else
        shim_add_spread(schedule, part, buffer);
}

void shim_add_broadcast(ShimSchedule *schedule, const ShimTeam *team, int root, ShimBuffer buffer) {
    int me = team->comm->me, top = shim_team_nearest(team, root);
    if (top != root && me == root) {
        shim_add_transfer(schedule, SHIM_SEND, top, buffer);
        return;
    }
    if (top != root && me == top) {
        shim_add_transfer(schedule, SHIM_RECEIVE, root, buffer);
        shim_add_fence(schedule);
    }
    ShimRoster leaders = shim_roster_of_leaders(team, top);
    ShimRoster part = shim_roster_of_my_part(team, top);
    if (leaders.position != SHIM_NONE) {
        ShimSites sites = shim_divide_by_site(schedule, &leaders);
        if (sites.spokesmen.position != SHIM_NONE)
            shim_add_spread(schedule, &sites.spokesmen, buffer);
        shim_add_spread(schedule, &sites.neighbours, buffer);
    }
    shim_add_part_broadcast(schedule, &part, buffer);
}

/* Each round doubles the number of members that this one has heard from, at first or second hand.
 */
static void disseminate(ShimSchedule *schedule, const ShimRoster *roster, ShimBuffer sent,
                        ShimBuffer received) {
    int mine = roster->position, size = roster->size;
    for (int distance = 1; distance < size; distance *= 2) {
        shim_add_transfer(schedule, SHIM_SEND, shim_roster_at(roster, (mine + distance) % size),
                          sent);
        shim_add_transfer(schedule, SHIM_RECEIVE,
                          shim_roster_at(roster, (mine - distance + size) % size), received);
        shim_add_fence(schedule);
    }
}

static void report_up_tree(ShimSchedule *schedule, const ShimRoster *roster, ShimBuffer sent,
                           ShimBuffer received) {
    ShimTree tree;
    shim_tree_lay(&tree, roster);
    for (int i = 0; i < tree.child_count; i++) {
        shim_add_transfer(schedule, SHIM_RECEIVE, tree.children[i].member, received);
        shim_add_fence(schedule);
    }
    if (tree.parent != SHIM_NONE)
        shim_add_transfer(schedule, SHIM_SEND, tree.parent, sent);
}

/* The messages carry a byte, since an empty one means failure. No step is native: after a failure,
 * the barrier of MPI_Comm_disconnect may meet another rank's next collective. */
void shim_add_barrier(ShimSchedule *schedule) {
    const ShimTeam *team = shim_team(shim_schedule_comm(schedule), SHIM_EVERYONE, SHIM_BY_JOB);
    ShimRoster leaders = shim_roster_of_leaders(team, team->span.first);
    ShimRoster part = shim_roster_of_my_part(team, team->span.first);
    unsigned char *tokens = shim_schedule_require(schedule, 2);
    tokens[0] = tokens[1] = 0;
    ShimBuffer sent = {tokens, 1, MPI_BYTE}, received = shim_slice(sent, 1, 1);

    report_up_tree(schedule, &part, sent, received);
    if (leaders.position != SHIM_NONE) {
        disseminate(schedule, &leaders, sent, received);
        shim_add_reckoning(schedule);
    }
    shim_add_spread(schedule, &part, received);
}
