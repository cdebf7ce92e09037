/* `isthmus gateway` becomes the gateway, which is a program apart since it is linked to MPI. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "shim/launch/command/commands.h"
#include "shim/launch/command/prefix.h"

int launch_gateway_command(int argc, char **argv) {
    (void)argv;
    if (argc != 1 || isatty(STDIN_FILENO)) {
        launch_complain("'gateway' is started by a Java program that calls Stampi.Init");
        return LAUNCH_EXIT_USAGE;
    }
    LaunchPrefix prefix;
    LinkError error;
    if (launch_find_prefix(&prefix, &error)) {
        const char *path =
            launch_add_format(&prefix.texts, "%s/lib/isthmus/gateway", prefix.folder);
        execl(path, path, (char *)NULL);
        link_fail(&error, "cannot run %s: %s", path, strerror(errno));
    }
    launch_complain("%s", error.text);
    launch_words_free(&prefix.texts);
    return LAUNCH_EXIT_FAILURE;
}
