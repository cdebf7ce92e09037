/* A command writes to files in memory, so that nothing need read while it runs. */
#include "shim/launch/command/shell.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shim/launch/command/process.h"

const char *launch_quote(LaunchWords *texts, const char *word) {
    char *inside = launch_allocate(strlen(word) + 1, strlen("'\\''")), *end = inside;
    for (; *word; word++)
        end = stpcpy(end, *word == '\'' ? "'\\''" : (char[]){*word, '\0'});
    const char *quoted = launch_add_format(texts, "'%s'", inside);
    free(inside);
    return quoted;
}

void launch_last_words(int file, LinkError *words) {
    enum { MOST_BYTES = 240 };
    char tail[MOST_BYTES + 1] = "", *rest = tail;
    struct stat status;
    off_t start =
        fstat(file, &status) == 0 && status.st_size > MOST_BYTES ? status.st_size - MOST_BYTES : 0;
    if (pread(file, tail, MOST_BYTES, start) > 0 && start > 0 &&
        strchr(tail, '\n') < tail + MOST_BYTES - 2)
        rest = strchr(tail, '\n') ? strchr(tail, '\n') : tail;
    words->text[0] = '\0';
    for (const char *line; (line = strsep(&rest, "\r\n"));)
        if (*line)
            link_fail(words, "%s%s%s", words->text, words->text[0] ? " / " : "", line);
}

static bool run(const LaunchShell *shell, int out, int errors, LinkError *error) {
    LaunchProcess process = {.command = (char *[]){"/bin/sh", "-c", (char *)shell->command, NULL},
                             .environment = shell->environment->items,
                             .folder = shell->folder,
                             .descriptors = {LAUNCH_NULL_DEVICE, out, errors},
                             .descriptor_count = 3,
                             .leads_group = true};
    pid_t child = launch_start_process(&process, error);
    if (child < 0)
        return false;
    int status = launch_await_process(child, link_now() + shell->patience);
    if (status < 0) {
        kill(-child, SIGKILL);
        launch_await_process(child, link_now() + LINK_SECOND);
        return link_fail(error, "it gave no answer in %g s", (double)shell->patience / LINK_SECOND);
    }
    launch_last_words(errors, error);
    return status == 0 || (!error->text[0] && link_fail(error, "it ended with status %d", status));
}

bool launch_run_shell(const LaunchShell *shell, LinkError *output, LinkError *error) {
    int out = memfd_create("output", MFD_CLOEXEC), errors = memfd_create("errors", MFD_CLOEXEC);
    bool succeeded = out >= 0 && errors >= 0 ? run(shell, out, errors, error)
                                             : link_fail(error, "cannot make a file: %m");
    launch_last_words(out, output);
    close(out);
    close(errors);
    return succeeded;
}
