/* The bytes that constructors exchange. They hold no constant of any MPI. */
#pragma once

#include "shim/mpi/group.h"

/* Enough for a group of a million processes. */
enum { SHIM_RECORD_LIMIT = 1 << 28 };

/* Zeroed, it is empty. The owner frees `bytes`. */
typedef struct ShimRecord {
    uint8_t *bytes;
    size_t size;
} ShimRecord;

ShimRecord shim_record_new(size_t size);

/* A verdict is a byte for the class of an error, which is 0 for success, and then its cause. */
enum { SHIM_VERDICT_BYTES = 1 + LINK_ERROR_BYTES };

uint8_t shim_error_encode(int error);
/* Takes the cause from shim_cause. */
void shim_verdict_encode(int error, uint8_t bytes[SHIM_VERDICT_BYTES]);
/* Returns the class, having recorded the cause. */
int shim_verdict_decode(const uint8_t bytes[SHIM_VERDICT_BYTES]);

/* A roster is a number that its writer chose at random, and a group. */
ShimRecord shim_roster_encode(const ShimGroup *group);
/* Adds the random number to `seed`, and gives a new group, which is not empty. */
int shim_roster_decode(ShimRecord roster, uint64_t *seed, ShimGroup **group);
/* The same for descriptions of processes, back to back. */
ShimRecord shim_processes_encode(const ShimGroup *group);
int shim_processes_decode(const uint8_t *bytes, int count, ShimGroup **group);
