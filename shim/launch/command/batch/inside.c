/* `isthmus batched FOLDER` is the batch job itself: a launcher on its first node, whose mpirun
 * finds the other nodes from the scheduler's variables. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shim/launch/command/batch/spool.h"
#include "shim/launch/command/commands.h"
#include "shim/launch/command/launcher.h"
#include "shim/launch/command/process.h"

static bool redirect(LaunchPlan *plan, const char *folder, const char *name, int stream,
                     LinkError *error) {
    const char *path = launch_add_format(&plan->texts, "%s/%s", folder, name);
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);
    return (file >= 0 && dup2(file, stream) >= 0 && close(file) == 0) ||
           link_fail(error, "cannot write %s: %m", path);
}

static void note_status(void *status, const LaunchEnding *ending) {
    *(int *)status = ending->status;
}

static bool run(LaunchPlan *plan, const char *folder, int *status, LinkError *error) {
    LinkSettings settings;
    if (!launch_read_spooled_plan(folder, plan, error) ||
        !redirect(plan, folder, SPOOL_ERRORS, STDERR_FILENO, error) ||
        !redirect(plan, folder, SPOOL_OUTPUT, STDOUT_FILENO, error) ||
        !link_settings_read(&settings, error))
        return false;
    plan->is_batch = plan->reads_input = plan->shares_nodes = false;
    Launcher *launcher = launch_open(&settings, plan->parts->command, error);
    if (!launcher)
        return false;
    launch_set_observer(launcher, note_status, status);
    bool has_run =
        launch_prepare(launcher, plan, NULL, error) && launch_start(launcher, plan, NULL, 0, error);
    if (launch_see_through(launcher))
        has_run = link_fail(
            error, "the scheduler stopped the batch job: it was cancelled, or reached a limit");
    launch_close(launcher);
    return has_run;
}

int launch_batched_command(int argc, char **argv) {
    if (argc != 2) {
        launch_complain("'batched' is started by a batch script of Isthmus");
        return LAUNCH_EXIT_USAGE;
    }
    launch_tidy_descriptors(STDERR_FILENO + 1);
    LaunchPlan plan = {0};
    LinkError error;
    int status = LAUNCH_EXIT_FAILURE;
    if (!run(&plan, argv[1], &status, &error)) {
        status = LAUNCH_EXIT_FAILURE;
        if (!launch_spool_write(argv[1], SPOOL_CAUSE, error.text, strlen(error.text)))
            launch_complain("%s", error.text);
    }
    char text[16];
    launch_spool_write(argv[1], SPOOL_STATUS, text,
                       (size_t)snprintf(text, sizeof text, "%d\n", status));
    launch_plan_free(&plan);
    return status;
}
