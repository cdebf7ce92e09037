/* Commands for a shell: quoting a word for one, and running one to its end. */
#pragma once

#include "shim/launch/command/words.h"
#include "shim/link/clock.h"
#include "shim/link/error.h"

/* One word in sh and in csh, if it has no newline or '!'. `texts` owns it. */
const char *launch_quote(LaunchWords *texts, const char *word);

typedef struct LaunchShell {
    const char *command;
    const LaunchWords *environment;
    const char *folder; /* NULL for ours */
    LinkTime patience;
} LaunchShell;

/* Gives what it printed. It fails with what it complained of, or if it takes too long. */
bool launch_run_shell(const LaunchShell *shell, LinkError *output, LinkError *error);

/* The end of what has been written to a file, as one line. */
void launch_last_words(int file, LinkError *words);
