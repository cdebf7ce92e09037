/* Measures the route to a site, as ranks would use it: through both routers, under TLS. */
#pragma once

#include "shim/launch/command/site/session.h"

/* Gives the figures in words, or else the cause. It takes about a second. */
bool launch_gauge_route(LaunchSession *session, LinkLimit limit, LinkError *text);
