/* The launcher's half of a spawn. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "shim/launch/command/launcher_parts.h"
#include "shim/launch/command/request.h"
#include "shim/launch/command/site/placing.h"
#include "shim/launch/spawn.h"

#define FIRST_SPAWN_NUMBER UINT32_C(0x80000000) /* the owner's are lower */

static bool open_relayed(Launcher *launcher, LinkError *error) {
    launcher->relayed = launch_control_open(launch_network_settings(launcher->reach.network),
                                            "the launcher of a gateway", LAUNCH_BY_ROUTER, error);
    if (!launcher->relayed)
        return false;
    char address[LINK_ADDRESS_TEXT_BYTES];
    link_address_format(launch_control_address(launcher->relayed), address);
    snprintf(launcher->pass, sizeof launcher->pass, "%016" PRIx64 "%016" PRIx64 ",%s",
             link_new_id(), link_new_id(), address);
    return true;
}

bool launch_give_routes(Launcher *launcher, LaunchPlan *plan, LinkError *error) {
    const LaunchNetwork *network = launcher->reach.network;
    if (!network)
        return true;
    char place[LINK_PLACE_TEXT_BYTES];
    link_place_format(&launch_network_settings(network)->router, place);
    launch_set_variable(&plan->variables,
                        launch_add_format(&plan->texts, "ISTHMUS_ROUTER=%s", place));
    if (!launch_network_serves_nodes(network))
        return true;
    if (!launcher->relayed && !open_relayed(launcher, error))
        return false;
    launch_set_variable(
        &plan->variables,
        launch_add_format(&plan->texts, LAUNCH_GATEWAY_VARIABLE "=%s", launcher->pass));
    return true;
}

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
static LaunchMessageKind spawn(Launcher *launcher, LaunchControl *control, LaunchMessage *message,
                               LaunchPlan *plan, LinkError *text) {
    const LaunchSite *site;
    if (!launch_plan_spawn(plan, &message->body, text) ||
        !launch_place(plan, &launcher->reach.sites, &site, text))
        return LAUNCH_REFUSED;
    const char *pass = launch_look_up(&plan->environment, LAUNCH_GATEWAY_VARIABLE);
    if (launch_site_is_remote(site) && pass && strcmp(pass, launcher->pass) != 0) {
        link_fail(text, "only the launcher on the gateway can reach that site");
        return LAUNCH_ASK_GATEWAY;
    }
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
    launch_control_retain(entry->control = control, message->peer);
    text->text[0] = '\0';
    return plan->is_batch ? LAUNCH_QUEUED : LAUNCH_STARTED;
}

/* A rank that dies must not leave its job waiting in a queue. */
static void forget_requester(Launcher *launcher, LaunchControl *control, LinkPeer *peer,
                             bool cancels) {
    bool has_joined = launch_control_has_ended(control, peer);
    for (LaunchEntry *entry = launcher->entries; entry; entry = entry->next) {
        if (entry->requester != peer)
            continue;
        if (cancels || (entry->is_batch && !has_joined))
            launch_stop_entry(entry);
        launch_control_release(control, peer);
        entry->requester = NULL;
    }
}

static void answer_rank(Launcher *launcher, LaunchControl *control, LaunchMessage *message) {
    bool is_known = message->version == LAUNCH_VERSION;
    if (message->kind == LAUNCH_GONE || (is_known && message->kind == LAUNCH_CANCEL)) {
        forget_requester(launcher, control, message->peer, message->kind == LAUNCH_CANCEL);
        return;
    }
    LaunchMessageKind answer = LAUNCH_REFUSED;
    LaunchPlan plan = {0};
    LinkError text;
    if (!is_known || message->kind != LAUNCH_SPAWN)
        link_fail(&text, "the launcher, of Isthmus " ISTHMUS_VERSION
                         ", does not know the request of this program's shim");
    else if (control == launcher->relayed &&
             strcmp(link_get_text(&message->body), launcher->pass) != 0)
        link_fail(&text, "this launcher serves only its own jobs");
    else if (launcher->stop_deadline)
        link_fail(&text, "the launcher is stopping");
    else
        answer = spawn(launcher, control, message, &plan, &text);
    launch_control_say(control, message->peer, answer, text.text);
    launch_plan_free(&plan);
}

void launch_answer_ranks(Launcher *launcher, LaunchControl *control) {
    for (LaunchMessage message; launch_control_next(control, &message);)
        answer_rank(launcher, control, &message);
}

void launch_report_spawn(const LaunchEntry *entry, const LaunchEnding *ending) {
    LinkError how;
    if (ending->cause)
        link_fail(&how, "%s", ending->cause);
    else
        link_fail(&how, "%s ended with status %d", ending->title, ending->status);
    if (ending->status != 0 && !ending->was_stopped && !(ending->cause && entry->requester))
        launch_complain("%s %s", ending->cause ? "a spawned job has failed:" : "the spawned job",
                        how.text);
    if (entry->requester) {
        launch_control_say(entry->control, entry->requester, LAUNCH_ENDED, how.text);
        launch_control_release(entry->control, entry->requester);
    }
}
