/* How a launcher's jobs reach those of other sites: this site's router, and the tunnels that carry
 * its trunks where no port is open. */
#pragma once

#include "shim/launch/command/site/tunnel.h"
#include "shim/launch/control.h"

typedef struct LaunchNetwork LaunchNetwork;

/* Those keys of the site, or NULL or 0. */
typedef struct LaunchGateway {
    const char *name, *address;
    int port;
    bool is_behind_ssh;
} LaunchGateway;

/* Starts a router, unless the settings name one. */
LaunchNetwork *launch_network_open(const LinkSettings *settings, LaunchGateway gateway,
                                   LinkError *error);
/* Its tunnels must have been removed. Takes NULL too. */
void launch_network_close(LaunchNetwork *network);

/* The settings that it was given, with the router. */
const LinkSettings *launch_network_settings(const LaunchNetwork *network);
bool launch_network_owns_router(const LaunchNetwork *network);
/* Whether it was given a gateway. */
bool launch_network_serves_nodes(const LaunchNetwork *network);
/* An endpoint at the router, by which routes are tried. It is opened at the first call. */
LaunchControl *launch_network_beacon(LaunchNetwork *network, LinkError *error);

typedef struct LaunchWay {
    Tunnel *tunnel;
    LinkPlace router; /* at its other end */
    bool is_open;     /* that router is dialled first, and the tunnel is the second choice */
    bool leads_home;  /* and so to every router that we have no way to */
} LaunchWay;

/* It replaces any way with the same tunnel. */
void launch_network_add(LaunchNetwork *network, LaunchWay way);
/* Harmless on a tunnel that was never added. */
void launch_network_remove(LaunchNetwork *network, Tunnel *tunnel);
/* Why the latest dial of an open port gave way to a tunnel, if one did. It forgets that. */
bool launch_network_fell_back(LaunchNetwork *network, LinkError *cause);
