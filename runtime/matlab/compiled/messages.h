/* MPI_Send and MPI_Recv of one value, for loops that have the rank and the tag as doubles. A
 * general call would add to the latency of a short message. `general` is the built-in, which takes
 * whatever is unusual. They are defined in mpi/calls.c. */
#pragma once

#include "runtime/matlab/core/call.h"

/* Returns NULL, as mm_run does for a function with no output. */
DArray *mm_send_one(const MMFunction *general, double rank, double tag, DArray *comm,
                    DArray *value);
DArray *mm_receive_one(const MMFunction *general, double rank, double tag, DArray *comm);
