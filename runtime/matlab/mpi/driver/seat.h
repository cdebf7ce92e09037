/* How a process that mpirun did not start becomes its rank 0.
 *
 * MPI knows a rank by what the launcher gave it: variables, a socket for MPICH, and processors. So
 * the process that is started as rank 0 only *holds the seat*. It calls the driver, which takes
 * those things over, and then it sleeps until the driver has finished with MPI. If the driver
 * dies first, however that comes, the holder has mpirun end the job. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

enum { MM_SEAT_ADDRESS_SIZE = 16 };

/* The driver's side, in order. Each gives -1 or false for a failure, with errno set. */

/* A socket without a file, and the address that the holder calls it by. */
int mm_seat_listen(char address[MM_SEAT_ADDRESS_SIZE]);
/* The connection of a caller, if that is a process of this user. */
int mm_seat_accept(int listener, pid_t launcher);
/* Copies the holder's variables into the environment, and moves to its processors. */
bool mm_seat_take(int connection);
/* Lets the holder end. */
void mm_seat_release(int connection);

_Noreturn void mm_seat_hold(const char *address);
