/* The launcher's half of a spawn. */
#include <string.h>

#include "shim/launch/command/launcher_parts.h"
#include "shim/launch/command/request.h"
#include "shim/launch/command/site/placing.h"
#include "shim/launch/spawn.h"

#define FIRST_SPAWN_NUMBER UINT32_C(0x80000000) /* the owner's are lower */

static bool parent_has_router(const LaunchPlan *plan) {
    const char *port = launch_look_up(&plan->variables, LAUNCH_PARENT_VARIABLE);
    const char *dot = port ? strrchr(port, '.') : NULL;
    LaunchWords texts = {0};
    LinkAddress address;
    bool has =
        dot &&
        link_address_parse(launch_add_format(&texts, "%.*s", (int)(dot - port), port), &address) &&
        address.router.host[0];
    launch_words_free(&texts);
    return has;
}

/* Gives the kind of the answer, and its text. */
static LaunchMessageKind spawn(Launcher *launcher, LaunchMessage *message, LaunchPlan *plan,
                               LinkError *text) {
    const LaunchSite *site;
    if (!launch_plan_spawn(plan, &message->body, text) ||
        !launch_place(plan, &launcher->reach.sites, &site, text))
        return LAUNCH_REFUSED;
    for (int i = 0; i < plan->part_count && !launch_site_is_remote(site); i++)
        if (!plan->parts[i].folder)
            plan->parts[i].folder = plan->folder;
    if (launch_needs_network(&launcher->reach, site) && !parent_has_router(plan)) {
        const LaunchNetwork *network = launch_reach_network(&launcher->reach, text);
        if (network)
            link_place_format(&launch_network_settings(network)->router, text->text);
        return network ? LAUNCH_REGISTER : LAUNCH_REFUSED;
    }
    LaunchEntry *entry =
        launch_prepare(launcher, plan, site, text)
            ? launch_start_entry(launcher, plan, site, FIRST_SPAWN_NUMBER + launcher->spawn_count++,
                                 text)
            : NULL;
    if (!entry)
        return LAUNCH_REFUSED;
    entry->requester = message->peer;
    launch_control_retain(launcher->control, message->peer);
    text->text[0] = '\0';
    return plan->is_batch ? LAUNCH_QUEUED : LAUNCH_STARTED;
}

/* A rank that dies must not leave its job waiting in a queue. */
static void forget_requester(Launcher *launcher, LinkPeer *peer, bool cancels) {
    bool has_joined = launch_control_has_ended(launcher->control, peer);
    for (LaunchEntry *entry = launcher->entries; entry; entry = entry->next) {
        if (entry->requester != peer)
            continue;
        if (cancels || (entry->is_batch && !has_joined))
            launch_stop_entry(entry);
        launch_control_release(launcher->control, peer);
        entry->requester = NULL;
    }
}

void launch_answer_rank(Launcher *launcher, LaunchMessage *message) {
    bool is_known = message->version == LAUNCH_VERSION;
    if (message->kind == LAUNCH_GONE || (is_known && message->kind == LAUNCH_CANCEL)) {
        forget_requester(launcher, message->peer, message->kind == LAUNCH_CANCEL);
        return;
    }
    LaunchMessageKind answer = LAUNCH_REFUSED;
    LaunchPlan plan = {0};
    LinkError text;
    if (!is_known || message->kind != LAUNCH_SPAWN)
        link_fail(&text, "the launcher, of Isthmus " ISTHMUS_VERSION
                         ", does not know the request of this program's shim");
    else if (launcher->stop_deadline)
        link_fail(&text, "the launcher is stopping");
    else
        answer = spawn(launcher, message, &plan, &text);
    launch_control_say(launcher->control, message->peer, answer, text.text);
    launch_plan_free(&plan);
}

void launch_report_spawn(Launcher *launcher, const LaunchEntry *entry, const LaunchEnding *ending) {
    LinkError how;
    if (ending->cause)
        link_fail(&how, "%s", ending->cause);
    else
        link_fail(&how, "%s ended with status %d", ending->title, ending->status);
    if (ending->status != 0 && !ending->was_stopped && !(ending->cause && entry->requester))
        launch_complain("%s %s", ending->cause ? "a spawned job has failed:" : "the spawned job",
                        how.text);
    if (entry->requester) {
        launch_control_say(launcher->control, entry->requester, LAUNCH_ENDED, how.text);
        launch_control_release(launcher->control, entry->requester);
    }
}
