/* What must happen before BLAS or LAPACK is called. */
#pragma once

#include "darray/value.h"

/* Gives OpenBLAS its threads, the first time. */
void da_blas_start(void);
/* Reads the launcher's count of ranks again, for a process that has joined or left a job. */
void da_blas_share(void);
/* The threads for a process that may use `allowed` of the machine's CPUs: its share of them, given
 * the launcher's count of the ranks on this node. */
int da_blas_thread_count(int allowed, int machine_cpus);
/* A size as BLAS takes it, or an error if it is too large. */
int da_blas_size(int64_t size);
