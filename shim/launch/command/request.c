#include "shim/launch/command/request.h"

#include <limits.h>
#include <stdlib.h>

#include "shim/launch/command/environment.h"
#include "shim/launch/command/keys.h"
#include "shim/launch/command/plan_record.h"

static bool malformed(LinkError *error) {
    return link_fail(error, "the request to the launcher is malformed or too long");
}

static bool get_part(LinkReader *body, LaunchPlan *plan, LaunchPart *part, LinkError *error) {
    part->command = launch_add(&plan->texts, link_get_text(body));
    launch_get_words(body, &part->arguments);
    uint64_t ranks = link_get(body, 4);
    part->ranks = ranks <= INT_MAX ? (int)ranks : 0;
    int count = launch_get_count(body);
    LaunchKey *keys = launch_allocate(count, sizeof *keys);
    for (int i = 0; i < count; i++) {
        keys[i].name = link_get_text(body);
        keys[i].value = link_get_text(body);
    }
    bool applied =
        body->failed ? malformed(error) : launch_apply_keys(plan, part, keys, count, error);
    free(keys);
    return applied &&
           (part->ranks > 0 || link_fail(error, "'%s' needs at least one process", part->command));
}

bool launch_plan_spawn(LaunchPlan *plan, LinkReader *body, LinkError *error) {
    plan->spawned = true;
    launch_add_format(&plan->variables, LAUNCH_PARENT_VARIABLE "=%s", link_get_text(body));
    plan->usual_mpi = launch_mpi_named(link_get_text(body));
    plan->folder = launch_add(&plan->texts, link_get_text(body));
    LaunchWords environment = {0};
    launch_get_words(body, &environment);
    launch_inherit(&plan->environment, &environment);
    launch_words_free(&environment);

    plan->part_count = launch_get_count(body);
    plan->parts = launch_allocate(plan->part_count, sizeof *plan->parts);
    if (!plan->usual_mpi || plan->folder[0] != '/' || plan->part_count == 0)
        return malformed(error);
    for (int i = 0; i < plan->part_count; i++)
        if (!get_part(body, plan, &plan->parts[i], error))
            return false;
    return !body->left || malformed(error);
}
