/* A router behind ssh advertises a place that no name server knows. A tunnel leads only to a router
 * of this run, so it is no way into either site's network. */
#include "shim/launch/command/site/network.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "shim/launch/command/words.h"
#include "shim/link/relay_request.h"
#include "shim/link/socket.h"
#include "shim/router/router.h"

/* A firewall may swallow packets, and the tunnel must be left time. */
#define DIRECT_PATIENCE (3 * LINK_SECOND)

typedef struct Way {
    LaunchWay way;
    struct Way *next;
} Way;

struct LaunchNetwork {
    LinkSettings settings;
    Router *router;
    bool serves_nodes;
    LaunchControl *beacon;
    pthread_mutex_t lock; /* of the fields below */
    LinkPlace advertised;
    Way *ways;
    LinkError fallback;
};

/* With the lock held. */
static const LaunchWay *way_to(const LaunchNetwork *network, const LinkPlace *place,
                               bool via_home) {
    const LaunchWay *home = NULL;
    for (const Way *each = network->ways; each; each = each->next) {
        if (link_same_place(&each->way.router, place))
            return &each->way;
        if (each->way.leads_home && via_home)
            home = &each->way;
    }
    return home;
}

static int dial_by_tunnel(LaunchNetwork *network, const LinkPlace *place, bool via_home) {
    pthread_mutex_lock(&network->lock);
    const LaunchWay *way = way_to(network, place, via_home);
    int socket = way ? tunnel_dial(way->tunnel, place) : -1;
    pthread_mutex_unlock(&network->lock);
    return socket;
}

static int dial(void *context, const LinkPlace *place, LinkLimit limit, LinkError *error) {
    LaunchNetwork *network = context;
    pthread_mutex_lock(&network->lock);
    const LaunchWay *way = way_to(network, place, true);
    bool has_tunnel = way,
         is_open = fnmatch("ssh-*.invalid", place->host, 0) != 0 &&
                   (!way || way->is_open || !link_same_place(&way->router, place));
    pthread_mutex_unlock(&network->lock);
    if (is_open) {
        LinkTime share = (limit.deadline - link_now()) / 3;
        if (has_tunnel)
            limit.deadline = link_now() + (share < DIRECT_PATIENCE ? share : DIRECT_PATIENCE);
        int socket = link_tcp_dial(place, limit, error);
        if (socket >= 0 || !has_tunnel)
            return socket;
        char text[LINK_PLACE_TEXT_BYTES];
        pthread_mutex_lock(&network->lock);
        link_fail(&network->fallback, "%s cannot be reached: %s", link_place_format(place, text),
                  error->text);
        pthread_mutex_unlock(&network->lock);
    }
    int socket = dial_by_tunnel(network, place, true);
    if (socket < 0)
        link_fail(error, "it is behind an ssh connection that has ended, or is another run's");
    return socket;
}

static int answer(void *context, const LinkPlace *place) {
    LaunchNetwork *network = context;
    pthread_mutex_lock(&network->lock);
    bool is_ours = link_same_place(place, &network->advertised);
    pthread_mutex_unlock(&network->lock);
    LinkError error;
    return is_ours ? link_tcp_dial(&network->settings.router,
                                   (LinkLimit){link_now() + DIRECT_PATIENCE, -1}, &error)
                   : dial_by_tunnel(network, place, false);
}

static void set_host(LinkPlace *place, const char *host) {
    snprintf(place->host, sizeof place->host, "%s", host);
}

static bool start_router(LaunchNetwork *network, LaunchGateway gateway, LinkError *error) {
    RouterOptions options = {
        .listen.port = (uint16_t)gateway.port, .dial = dial, .context = network};
    set_host(&options.listen, gateway.port ? "*" : gateway.name ? gateway.name : "");
    if (gateway.address)
        set_host(&options.advertise, gateway.address);
    else if (gateway.is_behind_ssh && !gateway.port)
        snprintf(options.advertise.host, sizeof options.advertise.host,
                 "ssh-%016" PRIx64 ".invalid", link_new_id());
    network->router = router_start(&network->settings, &options, error);
    if (!network->router)
        return link_fail(error, "cannot start a router: %s", error->text);
    link_place_parse(router_place(network->router), &network->settings.router, NULL);
    set_host(&network->settings.router, gateway.name ? gateway.name : "127.0.0.1");
    return true;
}

LaunchNetwork *launch_network_open(const LinkSettings *settings, LaunchGateway gateway,
                                   LinkError *error) {
    LaunchNetwork *network = launch_allocate(1, sizeof *network);
    network->settings = *settings;
    network->settings.keeps_quiet = true;
    network->serves_nodes = gateway.name != NULL;
    pthread_mutex_init(&network->lock, NULL);
    if (settings->router.host[0] || start_router(network, gateway, error))
        return network;
    launch_network_close(network);
    return NULL;
}

void launch_network_close(LaunchNetwork *network) {
    if (!network)
        return;
    launch_control_close(network->beacon);
    if (network->router)
        router_stop(network->router);
    pthread_mutex_destroy(&network->lock);
    free(network);
}

const LinkSettings *launch_network_settings(const LaunchNetwork *network) {
    return &network->settings;
}

bool launch_network_owns_router(const LaunchNetwork *network) {
    return network->router != NULL;
}

bool launch_network_serves_nodes(const LaunchNetwork *network) {
    return network->serves_nodes;
}

LaunchControl *launch_network_beacon(LaunchNetwork *network, LinkError *error) {
    if (network->beacon)
        return network->beacon;
    network->beacon =
        launch_control_open(&network->settings, "a site's launcher", LAUNCH_ONLY_BY_ROUTER, error);
    pthread_mutex_lock(&network->lock);
    if (network->beacon)
        network->advertised = launch_control_address(network->beacon)->router;
    pthread_mutex_unlock(&network->lock);
    return network->beacon;
}

static Way **place_of(LaunchNetwork *network, const Tunnel *tunnel) {
    Way **place = &network->ways;
    while (*place && (*place)->way.tunnel != tunnel)
        place = &(*place)->next;
    return place;
}

void launch_network_add(LaunchNetwork *network, LaunchWay way) {
    pthread_mutex_lock(&network->lock);
    Way **place = place_of(network, way.tunnel);
    if (!*place)
        *place = launch_allocate(1, sizeof **place);
    (*place)->way = way;
    pthread_mutex_unlock(&network->lock);
    tunnel_set_answer(way.tunnel, answer, network);
}

void launch_network_remove(LaunchNetwork *network, Tunnel *tunnel) {
    tunnel_set_answer(tunnel, NULL, NULL);
    pthread_mutex_lock(&network->lock);
    Way **place = place_of(network, tunnel), *found = *place;
    if (found)
        *place = found->next;
    pthread_mutex_unlock(&network->lock);
    free(found);
}

bool launch_network_fell_back(LaunchNetwork *network, LinkError *cause) {
    pthread_mutex_lock(&network->lock);
    *cause = network->fallback;
    network->fallback.text[0] = '\0';
    pthread_mutex_unlock(&network->lock);
    return cause->text[0] != '\0';
}
