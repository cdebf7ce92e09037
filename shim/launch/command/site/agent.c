/* `isthmus agent` is what ssh runs at another site: a launcher, whose owner is at the far end of
 * its standard input and output, and the site's router. When that stream ends or falls silent, it
 * stops every job. */
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "shim/launch/command/commands.h"
#include "shim/launch/command/environment.h"
#include "shim/launch/command/launcher.h"
#include "shim/launch/command/plan_record.h"
#include "shim/launch/command/process.h"
#include "shim/launch/command/site/checkup.h"
#include "shim/launch/command/site/talk.h"
#include "shim/link/key.h"

#define FIRST_TIMEOUT (60 * LINK_SECOND) /* until the hello gives the user's */

typedef struct Agent {
    Tunnel *tunnel;
    Launcher *launcher;
    LaunchControl *beacon;
    bool is_leaving;
} Agent;

/* Our standard streams, and so our jobs', become strands of the tunnel. */
static Tunnel *take_streams(LinkError *error) {
    TunnelEnds ends = {.input = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0),
                       .output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0),
                       .is_agent = true,
                       .timeout = FIRST_TIMEOUT};
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        int pipe[2], ours = stream == STDIN_FILENO ? 0 : 1;
        if (pipe2(pipe, O_CLOEXEC) != 0 || dup2(pipe[ours], stream) < 0) {
            link_fail(error, "cannot make a pipe: %m");
            return NULL;
        }
        close(pipe[ours]);
        ends.streams[stream] = pipe[!ours];
    }
    return tunnel_open(&ends, error);
}

static void take_variables(LinkReader *hello) {
    LaunchWords variables = {0};
    launch_get_words(hello, &variables);
    for (size_t i = 0; i < variables.count; i++) {
        char *value = variables.items[i];
        const char *name = strsep(&value, "=");
        setenv(name, value ? value : "", 1);
    }
    launch_words_free(&variables);
}

static bool check_key(const LinkSettings *settings, LinkReader *hello, const char *site,
                      LinkError *error) {
    LinkKey theirs, ours;
    link_get_bytes(hello, theirs.bytes, sizeof theirs.bytes);
    const char *offered = link_get_text(hello), *path = settings->key_file;
    if (*offered && !link_key_install(path, offered, error))
        return false;
    if (access(path, F_OK) != 0)
        return link_fail(error,
                         "it has no key file %s; 'isthmus doctor --send-key %s' copies yours there",
                         path, site);
    return link_key_load(settings, LINK_KEY_MARK, &ours, error) &&
           (memcmp(ours.bytes, theirs.bytes, sizeof ours.bytes) == 0 ||
            link_fail(error,
                      "its key file %s holds another key; move it away, and run 'isthmus doctor "
                      "--send-key %s'",
                      path, site));
}

static const char *or_null(const char *text) {
    return *text ? text : NULL;
}

static bool set_up(Agent *agent, LinkReader *hello, LinkError *error) {
    const char *site = link_get_text(hello);
    take_variables(hello);
    LaunchGateway gateway = {.is_behind_ssh = true};
    gateway.name = or_null(link_get_text(hello));
    gateway.address = or_null(link_get_text(hello));
    gateway.port = (int)link_get(hello, 2);
    const char *home = link_get_text(hello);
    bool is_open = link_get(hello, 1), calls_home = link_get(hello, 1);
    LinkAddress address;
    LinkSettings settings;
    if (hello->failed || !link_address_parse(home, &address))
        return link_fail(error, "the hello is malformed");
    if (!link_settings_read(&settings, error) || !check_key(&settings, hello, site, error) ||
        !(agent->launcher = launch_open(&settings, "another site", error)))
        return false;
    tunnel_set_timeout(agent->tunnel, settings.timeout);
    LaunchReach *reach = launch_reach(agent->launcher);
    if (!(reach->network = launch_network_open(&settings, gateway, error)) ||
        !(agent->beacon = launch_network_beacon(reach->network, error)))
        return false;
    launch_network_add(reach->network, (LaunchWay){agent->tunnel, address.router, is_open, true});
    return !calls_home || launch_control_connect(agent->beacon, home, reach->interruption, error);
}

static bool meet(Agent *agent) {
    TunnelMessage hello;
    LinkError error = {"the launcher did not say hello"};
    while (!tunnel_next(agent->tunnel, &hello))
        link_wait(tunnel_descriptor(agent->tunnel), POLLIN, (LinkLimit){LINK_NO_DEADLINE, -1},
                  NULL);
    if (hello.kind != TALK_HELLO || !set_up(agent, &hello.body, &error)) {
        talk(agent->tunnel, TALK_REFUSED, 0, error.text);
        return false;
    }
    char address[LINK_ADDRESS_TEXT_BYTES];
    link_address_format(launch_control_address(agent->beacon), address);
    LinkWriter ready = {0};
    link_put_text(&ready, ISTHMUS_VERSION);
    link_put_text(&ready, launch_prefix(agent->launcher)->command);
    link_put_text(&ready, address);
    tunnel_send(agent->tunnel, TALK_READY, &ready);
    free(ready.bytes);
    return true;
}

static void report(void *context, const LaunchEnding *ending) {
    const Agent *agent = context;
    LinkWriter body = {0};
    link_put(&body, 4, ending->number);
    link_put(&body, 1, (uint64_t)ending->status);
    link_put_text(&body, ending->cause ? ending->cause : "");
    tunnel_send(agent->tunnel, TALK_ENDED, &body);
    free(body.bytes);
}

static void start(Agent *agent, uint32_t number, LinkReader *body) {
    LaunchPlan plan = {0};
    LinkError error = {"its launcher is stopping"};
    if (launch_is_stopping(agent->launcher) || !launch_get_plan(body, &plan, &error) ||
        !launch_adopt_plan(&plan, &error) ||
        !launch_prepare(agent->launcher, &plan, NULL, &error) ||
        !launch_start(agent->launcher, &plan, NULL, number, &error))
        report(agent, &(LaunchEnding){
                          .number = number, .status = LAUNCH_EXIT_FAILURE, .cause = error.text});
    launch_plan_free(&plan);
}

static void check(Agent *agent, LinkReader *body) {
    LaunchPlan plan = {0};
    LaunchWords findings = {0};
    LinkError error;
    if (launch_get_plan(body, &plan, &error) && launch_adopt_plan(&plan, &error))
        launch_check_site(&findings, &plan, launch_reach(agent->launcher));
    else
        launch_add_finding(&findings, false, "folder", error.text);
    LinkWriter answer = {0};
    launch_put_words(&answer, &findings);
    tunnel_send(agent->tunnel, TALK_FINDINGS, &answer);
    free(answer.bytes);
    launch_words_free(&findings);
    launch_plan_free(&plan);
}

static void obey(Agent *agent, TunnelMessage *message) {
    uint32_t number = (uint32_t)link_get(&message->body, 4);
    agent->is_leaving |= message->kind == TALK_LEAVE || message->kind == TUNNEL_LOST;
    if (message->kind == TUNNEL_LOST || (message->kind == TALK_LEAVE && number))
        launch_stop_all(agent->launcher);
    else if (message->kind == TALK_START)
        start(agent, number, &message->body);
    else if (message->kind == TALK_STOP)
        launch_stop(agent->launcher, number);
    else if (message->kind == TALK_SIGNAL)
        launch_signal_all(agent->launcher, number == 1 ? SIGUSR1 : SIGUSR2);
    else if (message->kind == TALK_CHECK)
        check(agent, &message->body);
}

static void serve(Agent *agent) {
    launch_set_observer(agent->launcher, report, agent);
    launch_control_echo(agent->beacon);
    while (launch_has_jobs(agent->launcher) ||
           !(agent->is_leaving || launch_is_stopping(agent->launcher))) {
        launch_turn(agent->launcher, tunnel_descriptor(agent->tunnel));
        for (TunnelMessage message; tunnel_next(agent->tunnel, &message);)
            obey(agent, &message);
    }
    launch_see_through(agent->launcher);
}

int launch_agent_command(int argc, char **argv) {
    (void)argv;
    if (argc != 1 || isatty(STDIN_FILENO)) {
        launch_complain("'agent' is started through ssh by 'isthmus run', with no terminal");
        return LAUNCH_EXIT_USAGE;
    }
    launch_tidy_descriptors(STDERR_FILENO + 1);
    LinkError error;
    Agent agent = {.tunnel = take_streams(&error)};
    if (!agent.tunnel) {
        launch_complain("%s", error.text);
        return LAUNCH_EXIT_FAILURE;
    }
    bool has_met = meet(&agent);
    if (has_met)
        serve(&agent);
    LaunchNetwork *network = agent.launcher ? launch_reach(agent.launcher)->network : NULL;
    if (network)
        launch_network_remove(network, agent.tunnel);
    launch_close(agent.launcher);
    tunnel_close(agent.tunnel, true);
    return has_met ? 0 : LAUNCH_EXIT_FAILURE;
}
