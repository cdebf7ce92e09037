/* MatlabMPI's list of machines, as mpirun's list of hosts. */
#pragma once

#include "runtime/matlab/core/call.h"

/* Gives "a:2,b:1" in scratch memory, or "" for no machines. The machines get equal blocks of ranks,
 * except that rank 0 is always on this one. */
const char *mm_host_list(const MMCall *call, DArray *machines, int size);
bool mm_hosts_are_elsewhere(const char *list);
