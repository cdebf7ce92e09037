/* The remote command holds only what the sites file does: a job's words go through the tunnel.
 *
 * ssh stays in the terminal's group, to ask for a password, but ignores Ctrl-C: it must live to
 * tell us that the site's jobs have stopped. */
#include "shim/launch/command/site/login.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "shim/launch/command/process.h"
#include "shim/launch/command/shell.h"

enum { STATUS_NOT_EXECUTABLE = 126, STATUS_NOT_FOUND = 127 };

/* The login shell, whichever it is, runs the set-up, since only it may know `module`. */
static const char *remote_command(LaunchWords *texts, const LaunchSite *site,
                                  const char *own_command) {
    const char *named = site->values[SITE_COMMAND], *setup = "";
    LaunchWords lines = {0};
    launch_add_split(&lines, site->values[SITE_SETUP], "\n");
    for (size_t i = 0; i < lines.count; i++)
        setup =
            launch_add_format(texts, "%seval %s && ", setup, launch_quote(texts, lines.items[i]));
    launch_words_free(&lines);
    if (named && strncmp(named, "~/", 2) == 0)
        return launch_add_format(texts, "%sexec ~/%s agent", setup, launch_quote(texts, named + 2));
    if (named)
        return launch_add_format(texts, "%sexec %s agent", setup, launch_quote(texts, named));
    return launch_add_format(
        texts,
        "%sexec sh -c 'command -v isthmus >/dev/null && exec isthmus agent; exec \"$0\" agent' %s",
        setup, launch_quote(texts, own_command));
}

/* ssh takes the first value of an option, so the site's own win over these. */
static void write_command(LaunchWords *command, const LaunchSite *site, const char *own_command,
                          LinkTime timeout) {
    const char *ssh = site->values[SITE_SSH];
    LaunchWords texts = {0};
    launch_add(command, "/bin/sh");
    launch_add(command, "-c");
    launch_add_format(command, "trap '' INT QUIT; exec %s \"$@\"", ssh ? ssh : "ssh");
    launch_add(command, "ssh");
    launch_add(command, "-T");
    launch_add_format(command, "-oConnectTimeout=%ld",
                      (long)((timeout + LINK_SECOND - 1) / LINK_SECOND));
    if (site->values[SITE_USER])
        launch_add_format(command, "-l%s", site->values[SITE_USER]);
    launch_add(command, site->values[SITE_HOST]);
    launch_add(command, remote_command(&texts, site, own_command));
    launch_words_free(&texts);
}

bool launch_log_in(LaunchLogin *login, const LaunchSite *site, const char *own_command,
                   const LinkSettings *settings, LinkError *error) {
    *login = (LaunchLogin){.errors = memfd_create("ssh", MFD_CLOEXEC)};
    int to[2] = {-1, -1}, from[2] = {-1, -1};
    LaunchWords command = {0};
    write_command(&command, site, own_command, settings->timeout);
    if (login->errors < 0 || pipe2(to, O_CLOEXEC) != 0 || pipe2(from, O_CLOEXEC) != 0) {
        link_fail(error, "cannot make a pipe: %m");
    } else {
        LaunchProcess ssh = {.command = command.items,
                             .environment = environ,
                             .descriptors = {to[0], from[1], login->errors},
                             .descriptor_count = 3,
                             .orphan_signal = SIGTERM};
        login->process = launch_start_process(&ssh, error);
    }
    launch_words_free(&command);
    close(to[0]);
    close(from[1]);
    if (login->process <= 0) {
        close(to[1]);
        close(from[0]);
        return false;
    }
    TunnelEnds ends = {
        from[0], to[1], false, {-1, STDOUT_FILENO, STDERR_FILENO}, settings->timeout};
    login->tunnel = tunnel_open(&ends, error);
    return login->tunnel != NULL;
}

void launch_explain_login(LaunchLogin *login, const char *ending, LinkError *cause) {
    int status = login->process > 0
                     ? launch_await_process(login->process, link_now() + LINK_SECOND / 2)
                     : -1;
    LinkError words;
    launch_last_words(login->errors, &words);
    if (status >= 0)
        login->process = 0;
    if (status == STATUS_NOT_FOUND || status == STATUS_NOT_EXECUTABLE)
        link_fail(cause, "%s; install Isthmus there, or give the site a 'setup' or 'isthmus' key",
                  words.text);
    else if (status > 0 && words.text[0])
        link_fail(cause, "%s", words.text);
    else if (status > 0)
        link_fail(cause, "ssh ended with status %d", status);
    else
        link_fail(cause, "%s", ending);
}

void launch_log_out(LaunchLogin *login) {
    if (login->tunnel)
        tunnel_close(login->tunnel, false);
    if (login->process > 0 &&
        launch_await_process(login->process, link_now() + LINK_SECOND / 4) < 0) {
        kill(login->process, SIGKILL);
        launch_await_process(login->process, link_now() + LINK_SECOND);
    }
    close(login->errors);
}
