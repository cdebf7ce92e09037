/* What the generated entry points are made of. The kinds of entry point are described in
 * .make/entry_points/tables.py. */
#pragma once

#include "shim/mpi/transfer.h"

#define SHIM_ENTRY_POINT __attribute__((visibility("default")))
#define SHIM_SLOW_PATH __attribute__((noinline)) static
#define SHIM_LIKELY(condition) __builtin_expect(condition, 1)

/* Declared hidden, it is read in one instruction. */
extern atomic_int shim_object_count __attribute__((visibility("hidden")));

typedef struct ShimEntryPoint {
    const char *name;
    void (*function)(void);
} ShimEntryPoint;

/* Sorted by name. */
extern const ShimEntryPoint shim_entry_points[];
extern const size_t shim_entry_point_count;

bool shim_has_external_request(int count, const MPI_Request *requests);
/* Says that the current call cannot take an external object of this kind, and raises
 * MPI_ERR_UNSUPPORTED_OPERATION on `comm`. */
int shim_refuse(MPI_Comm comm, ShimKind kind);
