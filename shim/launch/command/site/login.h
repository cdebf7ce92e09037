/* The ssh that runs `isthmus agent` at another site. */
#pragma once

#include <sys/types.h>

#include "shim/launch/command/site/sites.h"
#include "shim/launch/command/site/tunnel.h"
#include "shim/link/settings.h"

typedef struct LaunchLogin {
    pid_t process; /* 0 once it has been reaped */
    int errors;    /* a file of what it has complained of */
    Tunnel *tunnel;
} LaunchLogin;

/* `own_command` is tried at a site that names none and has none in its PATH. */
bool launch_log_in(LaunchLogin *login, const LaunchSite *site, const char *own_command,
                   const LinkSettings *settings, LinkError *error);
/* Says why a login gave no agent, or lost it, given how its tunnel ended. */
void launch_explain_login(LaunchLogin *login, const char *ending, LinkError *cause);
void launch_log_out(LaunchLogin *login);
