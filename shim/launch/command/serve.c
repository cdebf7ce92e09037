/* `isthmus serve` is the launcher that a rank starts for itself: see private.h. */
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "shim/launch/command/commands.h"
#include "shim/launch/command/launcher.h"
#include "shim/launch/command/process.h"

/* We inherit the rank's binding, and every job would. The kernel keeps us within our cpuset. */
static void unbind(void) {
    cpu_set_t all;
    memset(&all, 0xFF, sizeof all);
    sched_setaffinity(0, sizeof all, &all);
}

static void serve(Launcher *launcher) {
    int owner = STDIN_FILENO;
    bool is_released = false;
    while (launch_has_jobs(launcher) || !(is_released || launch_is_stopping(launcher))) {
        if (!launch_turn(launcher, owner))
            continue;
        is_released = true;
        if (read(owner, &(char){0}, 1) <= 0) {
            owner = -1;
            launch_stop_all(launcher);
        }
    }
    launch_see_through(launcher);
}

int launch_serve_command(int argc, char **argv) {
    (void)argv;
    int type;
    if (argc != 1 ||
        getsockopt(STDIN_FILENO, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) != 0) {
        launch_complain("'serve' is started by a program that spawns");
        return LAUNCH_EXIT_USAGE;
    }
    unbind();
    launch_tidy_descriptors(STDERR_FILENO + 1);
    char owner[32];
    snprintf(owner, sizeof owner, "process %ld", (long)getppid());
    LinkSettings settings;
    LinkError error;
    Launcher *launcher =
        link_settings_read(&settings, &error) ? launch_open(&settings, owner, &error) : NULL;
    if (!launcher) {
        launch_complain("%s", error.text);
        return LAUNCH_EXIT_FAILURE;
    }
    char address[LINK_ADDRESS_TEXT_BYTES] = "";
    memcpy(address, launch_address(launcher), strlen(launch_address(launcher)) + 1);
    if (send(STDIN_FILENO, address, sizeof address, MSG_NOSIGNAL) > 0)
        serve(launcher);
    launch_close(launcher);
    return 0;
}
