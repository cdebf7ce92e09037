/* A rank's part in making one MPI_COMM_WORLD of several jobs. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "shim/link/error.h"

/* Holds "NUMBER,ADDRESS": which of the world's jobs this is, and where they meet. */
#define LAUNCH_WORLD_VARIABLE "ISTHMUS_WORLD"
/* Holds the rank in that world of this job's first process. */
#define LAUNCH_FIRST_RANK_VARIABLE "ISTHMUS_FIRST_RANK"

bool launch_in_world(void);
/* 0 in a job that is a world by itself. */
int launch_first_rank(void);
/* One process of each job calls it. Blocks until all have, and gives their bytes, job after job,
 * for the caller to free; or NULL. */
uint8_t *launch_world_gather(const uint8_t *mine, size_t size, size_t *total, LinkError *error);
/* Keeps the programs that this one runs out of its world. */
void launch_leave_world(void);
