/* Where the jobs of one MPI_COMM_WORLD meet. Each hands in its roster, and all get all of them. */
#pragma once

#include "shim/launch/control.h"

typedef struct LaunchMuster LaunchMuster;

/* `patience` is how long the others have once one job has come, or 0 for no limit. */
LaunchMuster *launch_muster_open(const LinkSettings *settings, int job_count, LinkTime patience,
                                 LinkError *error);
/* Takes NULL too. */
void launch_muster_close(LaunchMuster *muster);

const char *launch_muster_address(const LaunchMuster *muster);
int launch_muster_descriptor(const LaunchMuster *muster);

void launch_muster_note_end(LaunchMuster *muster, int job);
/* Does not block. Returns a job that others wait for in vain, or -1. */
int launch_muster_attend(LaunchMuster *muster, bool *has_ended);
