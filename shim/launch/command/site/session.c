#include "shim/launch/command/site/session.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "shim/launch/command/plan_record.h"
#include "shim/launch/command/site/placing.h"
#include "shim/launch/command/site/talk.h"
#include "shim/link/key.h"

/* The settings that mean the same at every site. */
static void put_variables(LinkWriter *hello, const LaunchSite *site) {
    static const char *const shared[] = {"ISTHMUS_TIMEOUT", "ISTHMUS_CONNECT_TIMEOUT",
                                         "ISTHMUS_REALM", "ISTHMUS_VERBOSE"};
    LaunchWords variables = {0};
    for (size_t i = 0; i < sizeof shared / sizeof *shared; i++)
        if (getenv(shared[i]))
            launch_add_format(&variables, "%s=%s", shared[i], getenv(shared[i]));
    launch_add_site_variables(&variables, site);
    launch_put_words(hello, &variables);
    launch_words_free(&variables);
}

static bool put_key(LinkWriter *hello, const LinkSettings *settings, bool gives, LinkError *error) {
    LinkKey mark;
    if (!link_key_load(settings, LINK_KEY_MARK, &mark, error))
        return false;
    link_put_bytes(hello, mark.bytes, sizeof mark.bytes);
    char text[1024] = "";
    int file = gives ? open(settings->key_file, O_RDONLY | O_CLOEXEC) : -1;
    bool is_read = !gives || read(file, text, sizeof text - 1) > 0 ||
                   link_fail(error, "cannot read %s: %m", settings->key_file);
    if (file >= 0)
        close(file);
    link_put_text(hello, text);
    explicit_bzero(text, sizeof text);
    return is_read;
}

static bool say_hello(LaunchSession *session, const LaunchVisit *visit, const LinkAddress *ours,
                      LinkError *error) {
    const char *const *values = visit->site->values;
    const char *outside = values[SITE_ADDRESS] ? values[SITE_ADDRESS] : values[SITE_HOST];
    char address[LINK_ADDRESS_TEXT_BYTES];
    link_address_format(ours, address);
    LinkWriter hello = {0};
    link_put_text(&hello, visit->site->name);
    put_variables(&hello, visit->site);
    link_put_text(&hello, values[SITE_GATEWAY] ? values[SITE_GATEWAY] : "");
    link_put_text(&hello, !values[SITE_PORT]     ? ""
                          : strchr(outside, '@') ? strrchr(outside, '@') + 1
                                                 : outside);
    link_put(&hello, 2, values[SITE_PORT] ? strtoul(values[SITE_PORT], NULL, 10) : 0);
    link_put_text(&hello, address);
    link_put(&hello, 1, visit->is_open);
    /* A router that is not ours cannot dial through the tunnel, so the site's must. */
    link_put(&hello, 1, !values[SITE_PORT] && !launch_network_owns_router(visit->network));
    bool has_key =
        put_key(&hello, launch_network_settings(visit->network), visit->gives_key, error);
    if (has_key)
        tunnel_send(session->login.tunnel, TALK_HELLO, &hello);
    free(hello.bytes);
    return has_key;
}

bool launch_session_await(LaunchSession *session, LinkLimit limit, TunnelMessage *message,
                          LinkError *error) {
    Tunnel *tunnel = session->login.tunnel;
    while (!tunnel_next(tunnel, message))
        if (!link_wait(tunnel_descriptor(tunnel), POLLIN, limit, error))
            return link_fail(error, errno == ECANCELED
                                        ? "interrupted"
                                        : "it did not answer in time (ISTHMUS_CONNECT_TIMEOUT)");
    if (message->kind == TUNNEL_LOST) {
        launch_explain_login(&session->login, link_get_text(&message->body), error);
        return false;
    }
    if (message->kind != TALK_REFUSED)
        return true;
    link_get(&message->body, 4);
    return link_fail(error, "%s", link_get_text(&message->body));
}

static bool meet(LaunchSession *session, const LaunchVisit *visit, LaunchControl *beacon,
                 LinkError *error) {
    const LinkSettings *settings = launch_network_settings(visit->network);
    LinkLimit limit = {link_now() + settings->connect_timeout, visit->cancel};
    Tunnel *tunnel = session->login.tunnel;
    TunnelMessage ready;
    launch_network_add(visit->network, (LaunchWay){.tunnel = tunnel}); /* it may dial us first */
    if (!say_hello(session, visit, launch_control_address(beacon), error) ||
        !launch_session_await(session, limit, &ready, error))
        return false;
    session->version = launch_add(&session->texts, link_get_text(&ready.body));
    session->command = launch_add(&session->texts, link_get_text(&ready.body));
    const char *text = link_get_text(&ready.body);
    LinkAddress theirs;
    if (ready.kind != TALK_READY || !link_address_parse(text, &theirs))
        return link_fail(error, "its answer is malformed");
    launch_network_add(visit->network, (LaunchWay){tunnel, theirs.router,
                                                   visit->site->values[SITE_PORT] != NULL, false});
    session->beacon = launch_control_connect(beacon, text, visit->cancel, error);
    launch_network_fell_back(visit->network, &session->fallback);
    return session->beacon || link_fail(error, "there is no route to its router: %s", error->text);
}

LaunchSession *launch_session_open(const LaunchVisit *visit, LinkError *error) {
    LaunchControl *beacon = launch_network_beacon(visit->network, error);
    if (!beacon)
        return NULL;
    LaunchSession *session = launch_allocate(1, sizeof *session);
    *session = (LaunchSession){.site = visit->site, .network = visit->network};
    if (launch_log_in(&session->login, visit->site, visit->own_command,
                      launch_network_settings(visit->network), error) &&
        meet(session, visit, beacon, error))
        return session;
    launch_session_close(session);
    return NULL;
}

void launch_session_close(LaunchSession *session) {
    if (session->beacon)
        launch_control_release(launch_network_beacon(session->network, NULL), session->beacon);
    if (session->login.tunnel)
        launch_network_remove(session->network, session->login.tunnel);
    launch_log_out(&session->login);
    launch_words_free(&session->texts);
    free(session);
}

void launch_session_send_plan(LaunchSession *session, int kind, uint32_t number,
                              const LaunchPlan *plan) {
    LinkWriter body = {0};
    link_put(&body, 4, number);
    launch_put_plan(&body, plan);
    tunnel_send(session->login.tunnel, kind, &body);
    free(body.bytes);
}
