/* The mpirun of a driver's job. It runs the driver's own executable, and never outlives the driver.
 * If it ends before the job has, or fails, the driver ends with its status. */
#pragma once

#include "runtime/matlab/mpi/driver/request.h"

/* The ranks are started as: PROGRAM --isthmus-job KEY NAME SEAT */
#define MM_JOB_OPTION "--isthmus-job"
enum { MM_JOB_KEY = 2, MM_JOB_NAME, MM_JOB_SEAT, MM_JOB_ARGUMENT_COUNT };

/* Starts mpirun, and returns the connection to the holder of rank 0's seat; or -1, with nothing
 * left running and the cause in `problem`. */
int mm_launcher_start(const MMJobRequest *request, const char **problem);
/* After MPI has been finalised: waits for the other ranks' processes to end. */
void mm_launcher_finish(void);
/* Ends every rank, and then this process. */
_Noreturn void mm_launcher_abort(int status);
