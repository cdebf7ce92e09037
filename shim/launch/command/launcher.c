/* One thread, and one loop over signals, ranks and other sites. The links and tunnels have threads
 * of their own, which keep up the heartbeats while a job is being prepared. */
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "shim/launch/command/commands.h"
#include "shim/launch/command/keeper.h"
#include "shim/launch/command/launcher_parts.h"
#include "shim/launch/command/process.h"
#include "shim/launch/command/site/talk.h"

Launcher *launch_open(const LinkSettings *settings, const char *owner, LinkError *error) {
    char title[LINK_TITLE_BYTES];
    snprintf(title, sizeof title, "the launcher of %s", owner);
    Launcher *launcher = launch_allocate(1, sizeof *launcher);
    launcher->signals = launch_watch_signals(error);
    launch_reach_open(&launcher->reach, settings, &launcher->prefix);
    if (launcher->signals >= 0 && launch_find_prefix(&launcher->prefix, error))
        launcher->control = launch_control_open(settings, title, LAUNCH_DIRECTLY, error);
    if (!launcher->control) {
        launch_close(launcher);
        return NULL;
    }
    link_address_format(launch_control_address(launcher->control), launcher->address);
    return launcher;
}

void launch_close(Launcher *launcher) {
    if (!launcher)
        return;
    launch_control_close(launcher->control);
    launch_control_close(launcher->relayed);
    launch_reach_close(&launcher->reach);
    launch_words_free(&launcher->prefix.texts);
    if (launcher->signals >= 0)
        close(launcher->signals);
    free(launcher);
}

const char *launch_address(const Launcher *launcher) {
    return launcher->address;
}

const LaunchPrefix *launch_prefix(const Launcher *launcher) {
    return &launcher->prefix;
}

LaunchReach *launch_reach(Launcher *launcher) {
    return &launcher->reach;
}

void launch_set_observer(Launcher *launcher,
                         void (*ended)(void *context, const LaunchEnding *ending), void *context) {
    launcher->ended = ended;
    launcher->context = context;
}

bool launch_has_jobs(const Launcher *launcher) {
    return launcher->entries != NULL;
}

bool launch_is_stopping(const Launcher *launcher) {
    return launcher->stop_deadline != 0;
}

/* For `isthmus status`, whose lines docs/routers.md lists. */
static void list_jobs(const Launcher *launcher) {
    char *lines = NULL, title[LINK_TITLE_BYTES];
    size_t size;
    FILE *text = open_memstream(&lines, &size);
    if (!text)
        return;
    for (const LaunchEntry *entry = launcher->entries; entry; entry = entry->next) {
        link_copy_title(title, entry->job.command);
        fprintf(text, "job\t%ld\t%s\t%s\t%ld\t%s\n",
                (long)(entry->session ? entry->session->login.process : entry->job.process),
                entry->is_spawned ? "spawned" : "first",
                entry->session ? entry->session->site->name : launch_mpi_name(entry->mpi),
                entry->ranks, title);
    }
    fclose(text);
    launch_control_set_status(launcher->control, lines);
}

/* Starting */

bool launch_prepare(Launcher *launcher, LaunchPlan *plan, const LaunchSite *site,
                    LinkError *error) {
    if (launch_site_is_remote(site))
        return launch_reach_site(&launcher->reach, site, error) != NULL;
    return launch_complete_plan(plan, &launcher->prefix, error);
}

static bool start_here(Launcher *launcher, LaunchPlan *plan, LaunchJob *job, LinkError *error) {
    launch_add_format(&plan->environment, LAUNCH_ADDRESS_VARIABLE "=%s", launcher->address);
    return launch_give_routes(launcher, plan, error) &&
           launch_start_job(job, plan, &launcher->prefix, error);
}

LaunchEntry *launch_start_entry(Launcher *launcher, LaunchPlan *plan, const LaunchSite *site,
                                uint32_t number, LinkError *error) {
    LaunchEntry started = {.number = number,
                           .is_spawned = plan->spawned,
                           .is_batch = plan->is_batch,
                           .mpi = plan->mpi};
    if (launch_site_is_remote(site)) {
        started.session = launch_reach_site(&launcher->reach, site, error);
        if (!started.session)
            return NULL;
        launch_name_job(&started.job, plan);
        if (plan->reads_input && !plan->is_batch)
            tunnel_share_input(started.session->login.tunnel);
        launch_session_send_plan(started.session, TALK_START, number, plan);
    } else if (!start_here(launcher, plan, &started.job, error)) {
        return NULL;
    }
    for (int i = 0; i < plan->part_count; i++)
        started.ranks += plan->parts[i].ranks;
    LaunchEntry **end = &launcher->entries;
    while (*end)
        end = &(*end)->next;
    *end = launch_allocate(1, sizeof **end);
    **end = started;
    list_jobs(launcher);
    return *end;
}

bool launch_start(Launcher *launcher, LaunchPlan *plan, const LaunchSite *site, uint32_t number,
                  LinkError *error) {
    LaunchEntry *entry = launch_start_entry(launcher, plan, site, number, error);
    if (entry)
        entry->is_owners = true;
    return entry != NULL;
}

/* Stopping */

void launch_stop_entry(LaunchEntry *entry) {
    if (entry->session && !entry->is_stopped)
        talk(entry->session->login.tunnel, TALK_STOP, entry->number, "");
    launch_stop_job(&entry->job);
    entry->is_stopped = true;
}

void launch_stop(Launcher *launcher, uint32_t number) {
    for (LaunchEntry *entry = launcher->entries; entry; entry = entry->next)
        if (entry->is_owners && entry->number == number)
            launch_stop_entry(entry);
}

void launch_stop_all(Launcher *launcher) {
    if (!launcher->stop_deadline)
        launcher->stop_deadline = link_now() + LAUNCH_STOP_TIME;
    for (LaunchEntry *entry = launcher->entries; entry; entry = entry->next)
        launch_stop_entry(entry);
    launch_reach_leave(&launcher->reach, true);
}

/* A batch job's watcher is left to cancel it, which takes a bounded time. */
static void signal_keepers(const Launcher *launcher, int signal) {
    for (const LaunchEntry *entry = launcher->entries; entry; entry = entry->next)
        if (!entry->session && !entry->is_batch)
            kill(entry->job.process, signal);
}

void launch_signal_all(Launcher *launcher, int signal) {
    signal_keepers(launcher, signal);
    for (LaunchSession *session = launcher->reach.sessions; session; session = session->next)
        talk(session->login.tunnel, TALK_SIGNAL, signal == SIGUSR1 ? 1 : 2, "");
}

static void obey_signals(Launcher *launcher) {
    for (int number; (number = launch_next_signal(launcher->signals));) {
        if (launch_signal_is_passed_on(number)) {
            launch_signal_all(launcher, number);
        } else if (launch_signal_stops(number)) {
            launcher->stop_signal = number;
            launch_stop_all(launcher);
        }
    }
}

/* Endings */

static void conclude(Launcher *launcher, LaunchEntry **place, int status, const char *cause) {
    LaunchEntry *entry = *place;
    LaunchEnding ending = {entry->number, status, entry->job.title, cause, entry->is_stopped};
    *place = entry->next;
    list_jobs(launcher);
    if (entry->is_owners)
        launcher->ended(launcher->context, &ending);
    else
        launch_report_spawn(entry, &ending);
    launch_job_free(&entry->job);
    free(entry);
}

static void reap(Launcher *launcher) {
    for (LaunchEntry **place = &launcher->entries; *place;) {
        int status;
        LinkError cause;
        if (!(*place)->session && waitpid((*place)->job.process, &status, WNOHANG) > 0)
            conclude(launcher, place, launch_exit_status(status),
                     launch_job_has_cause(&(*place)->job, &cause) ? cause.text : NULL);
        else
            place = &(*place)->next;
    }
}

static void hear_ending(Launcher *launcher, const LaunchSession *session, LinkReader *body) {
    uint64_t number = link_get(body, 4), status = link_get(body, 1);
    const char *text = link_get_text(body);
    LinkError cause;
    link_fail(&cause, "site %s: %s", session->site->name, text);
    LaunchEntry **place = &launcher->entries;
    while (*place && ((*place)->session != session || (*place)->number != number))
        place = &(*place)->next;
    if (*place)
        conclude(launcher, place, (int)status, *text ? cause.text : NULL);
}

static void lose_site(Launcher *launcher, LaunchSession *session, const char *ending) {
    LinkError cause = {""};
    for (LaunchEntry **place = &launcher->entries; *place;) {
        if ((*place)->session != session) {
            place = &(*place)->next;
            continue;
        }
        if (!cause.text[0]) {
            launch_explain_login(&session->login, ending, &cause);
            link_fail(&cause, "lost site %s, whose jobs end by themselves: %s", session->site->name,
                      cause.text);
        }
        conclude(launcher, place, LAUNCH_EXIT_FAILURE, cause.text);
    }
    launch_reach_drop(&launcher->reach, session);
}

static void hear_site(Launcher *launcher, LaunchSession *session) {
    for (TunnelMessage message; tunnel_next(session->login.tunnel, &message);) {
        if (message.kind == TALK_ENDED) {
            hear_ending(launcher, session, &message.body);
        } else if (message.kind == TUNNEL_LOST) {
            lose_site(launcher, session, link_get_text(&message.body));
            return;
        }
    }
    /* Its own launcher has until the deadline, and then a batch job may still need cancelling. */
    if (launcher->stop_deadline &&
        link_now() > launcher->stop_deadline + launcher->reach.settings.timeout)
        lose_site(launcher, session, "it did not say that they had stopped");
}

static bool await_work(const Launcher *launcher, int watched) {
    int count = 4;
    for (const LaunchSession *session = launcher->reach.sessions; session; session = session->next)
        count++;
    struct pollfd *events = launch_allocate(count, sizeof *events), *next = events;
    *next++ = (struct pollfd){watched, POLLIN, 0};
    *next++ = (struct pollfd){launcher->signals, POLLIN, 0};
    *next++ = (struct pollfd){launch_control_descriptor(launcher->control), POLLIN, 0};
    *next++ = (struct pollfd){launcher->relayed ? launch_control_descriptor(launcher->relayed) : -1,
                              POLLIN, 0};
    for (const LaunchSession *session = launcher->reach.sessions; session; session = session->next)
        *next++ = (struct pollfd){tunnel_descriptor(session->login.tunnel), POLLIN, 0};
    bool is_readable =
        poll(events, (nfds_t)count, launcher->stop_deadline ? 100 : 1000) > 0 && events[0].revents;
    free(events);
    return is_readable;
}

bool launch_turn(Launcher *launcher, int watched) {
    bool is_readable = await_work(launcher, watched);
    obey_signals(launcher);
    launch_answer_ranks(launcher, launcher->control);
    if (launcher->relayed)
        launch_answer_ranks(launcher, launcher->relayed);
    if (launcher->stop_deadline && link_now() > launcher->stop_deadline)
        signal_keepers(launcher, SIGKILL);
    reap(launcher);
    for (LaunchSession *session = launcher->reach.sessions, *next; session; session = next) {
        next = session->next;
        hear_site(launcher, session);
    }
    return is_readable;
}

int launch_see_through(Launcher *launcher) {
    obey_signals(launcher);
    while (launcher->entries)
        launch_turn(launcher, -1);
    launch_reach_leave(&launcher->reach, false);
    while (launcher->entries || launcher->reach.sessions)
        launch_turn(launcher, -1);
    return launcher->stop_signal;
}
