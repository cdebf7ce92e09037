/* The rank's half of a spawn: one request to the launcher, and its answers. Nothing here reads a
 * key or looks for a program, so a rank on any node gets what the launcher's own node would. */
#include "shim/launch/spawn.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "shim/launch/control.h"
#include "shim/launch/private.h"
#include "shim/link/wait.h"

struct LaunchedJob {
    LaunchControl *control;
    LinkPeer *launcher;
    bool started, is_queued, ended, needs_gateway;
    LinkPlace router; /* that the launcher asks for */
    LinkError ending;
};

static void put_list(LinkWriter *writer, const char *const *texts) {
    size_t count = 0;
    while (texts && texts[count])
        count++;
    link_put(writer, 4, count);
    for (size_t i = 0; i < count; i++)
        link_put_text(writer, texts[i]);
}

static void put_program(LinkWriter *writer, const LaunchProgram *program) {
    link_put_text(writer, program->command);
    put_list(writer, program->arguments);
    link_put(writer, 4, (uint32_t)program->ranks);
    link_put(writer, 4, (uint32_t)program->key_count);
    for (int i = 0; i < program->key_count; i++) {
        link_put_text(writer, program->keys[i].name);
        link_put_text(writer, program->keys[i].value);
    }
}

static bool send_request(LaunchedJob *job, const LaunchRequest *request, const char *pass,
                         LinkError *error) {
    char folder[LINK_PATH_BYTES];
    if (!getcwd(folder, sizeof folder))
        return link_fail(error, "cannot name the current directory: %s", strerror(errno));
    LinkWriter body = {0};
    if (pass)
        link_put_text(&body, pass);
    link_put_text(&body, request->parent_port);
    link_put_text(&body, request->mpi);
    link_put_text(&body, folder);
    put_list(&body, (const char *const *)environ);
    link_put(&body, 4, (uint32_t)request->program_count);
    for (int i = 0; i < request->program_count; i++)
        put_program(&body, &request->programs[i]);
    bool sent = launch_control_send(job->control, job->launcher, LAUNCH_SPAWN, &body);
    free(body.bytes);
    return sent || link_fail(error, "out of memory");
}

static bool reach_launcher(LaunchedJob *job, const LinkSettings *settings, LinkError *error) {
    const char *given = getenv(LAUNCH_ADDRESS_VARIABLE);
    if (given) {
        job->launcher = launch_control_connect(job->control, given, -1, error);
        if (job->launcher)
            return true;
        link_note("starting a launcher, since the job's own is out of reach: %s", error->text);
    }
    char address[LINK_ADDRESS_TEXT_BYTES];
    if (!launch_private_address(address, settings->timeout + settings->connect_timeout, error))
        return false;
    job->launcher = launch_control_connect(job->control, address, -1, error);
    return job->launcher || link_fail(error, "cannot reach the launcher: %s", error->text);
}

static void read_answers(LaunchedJob *job) {
    LaunchMessage message;
    while (!job->ended && launch_control_next(job->control, &message)) {
        if (message.peer != job->launcher)
            continue;
        if (message.kind == LAUNCH_STARTED || message.kind == LAUNCH_QUEUED) {
            job->started = true;
            job->is_queued = message.kind == LAUNCH_QUEUED;
            continue;
        }
        job->ended = true;
        job->needs_gateway = message.kind == LAUNCH_ASK_GATEWAY;
        if (message.kind == LAUNCH_REGISTER) {
            link_place_parse(link_get_text(&message.body), &job->router, NULL);
            link_fail(&job->ending,
                      "that job is reached through a router, which ISTHMUS_ROUTE forbids");
            continue;
        }
        link_fail(&job->ending, "%s",
                  message.kind == LAUNCH_GONE ? "the launcher is gone"
                                              : link_get_text(&message.body));
    }
}

static bool await_start(LaunchedJob *job, LinkTime patience, LinkError *error) {
    LinkLimit limit = {.deadline = link_now() + patience, .cancel = -1};
    for (read_answers(job); !job->started; read_answers(job)) {
        if (job->ended)
            return link_fail(error, "%s", job->ending.text);
        if (!link_wait(launch_control_descriptor(job->control), POLLIN, limit, error))
            return link_fail(error, "the launcher does not answer");
    }
    return true;
}

/* `pass` is the value of LAUNCH_GATEWAY_VARIABLE, or NULL for the nearest launcher. */
static bool ask(LaunchedJob *job, const LaunchRequest *request, const char *pass,
                LinkError *error) {
    LinkSettings settings;
    if (!link_settings_read(&settings, error))
        return false;
    job->control =
        launch_control_open(&settings, NULL, pass ? LAUNCH_BY_ROUTER : LAUNCH_DIRECTLY, error);
    if (job->control && pass)
        job->launcher = launch_control_connect(job->control, strchr(pass, ',') + 1, -1, error);
    return job->control && (pass ? job->launcher != NULL : reach_launcher(job, &settings, error)) &&
           send_request(job, request, pass, error) &&
           await_start(job, settings.timeout + settings.connect_timeout, error);
}

LaunchedJob *launch_spawn(const LaunchRequest *request, LinkPlace *router, LinkError *error) {
    LaunchedJob *job = calloc(1, sizeof *job);
    if (!job) {
        link_fail(error, "out of memory");
        return NULL;
    }
    if (ask(job, request, NULL, error))
        return job;
    const char *pass = getenv(LAUNCH_GATEWAY_VARIABLE);
    if (job->needs_gateway && pass && strchr(pass, ',')) {
        launch_control_close(job->control);
        *job = (LaunchedJob){0};
        if (ask(job, request, pass, error))
            return job;
    }
    *router = job->router;
    launch_cancel(job);
    return NULL;
}

bool launch_has_ended(LaunchedJob *job, LinkError *how) {
    read_answers(job);
    if (job->ended && how)
        *how = job->ending;
    return job->ended;
}

bool launch_is_queued(const LaunchedJob *job) {
    return job->is_queued;
}

void launch_detach(LaunchedJob *job) {
    launch_control_close(job->control);
    free(job);
}

void launch_cancel(LaunchedJob *job) {
    if (job->launcher && !job->ended)
        launch_control_say(job->control, job->launcher, LAUNCH_CANCEL, "");
    launch_detach(job);
}
