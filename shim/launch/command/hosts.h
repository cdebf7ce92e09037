/* Names of hosts and users. They go to ssh, so none may look like an option or hold a shell's
 * characters. */
#pragma once

#include <stdbool.h>

bool launch_is_name(const char *text);
/* As mpirun takes them: a:4,b:4 */
bool launch_is_host_list(const char *text);
bool launch_is_this_host(const char *host);
bool launch_is_this_user(const char *name);
