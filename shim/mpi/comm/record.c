/* Verdicts and rosters. */
#include "shim/mpi/comm/record.h"

#include <stdio.h>
#include <string.h>

enum { SEED_BYTES = 8, OTHER_ERROR = 1 };

/* A class's place in this list is its number on the wire, so the list only ever grows. */
static const int wire_classes[] = {
    MPI_SUCCESS,  MPI_ERR_OTHER,  MPI_ERR_PORT,       MPI_ERR_SPAWN,  MPI_ERR_ARG,
    MPI_ERR_COMM, MPI_ERR_GROUP,  MPI_ERR_RANK,       MPI_ERR_TAG,    MPI_ERR_ROOT,
    MPI_ERR_INFO, MPI_ERR_INTERN, MPI_ERR_INFO_VALUE, MPI_ERR_NO_MEM,
};

enum { WIRE_CLASSES = sizeof wire_classes / sizeof *wire_classes };

ShimRecord shim_record_new(size_t size) {
    return (ShimRecord){shim_allocate(size, 1), size};
}

uint8_t shim_error_encode(int error) {
    for (int number = 0; number < WIRE_CLASSES; number++)
        if (wire_classes[number] == error)
            return (uint8_t)number;
    return OTHER_ERROR;
}

void shim_verdict_encode(int error, uint8_t bytes[SHIM_VERDICT_BYTES]) {
    memset(bytes, 0, SHIM_VERDICT_BYTES);
    bytes[0] = shim_error_encode(error);
    if (error)
        snprintf((char *)bytes + 1, LINK_ERROR_BYTES, "%.*s", LINK_ERROR_BYTES - 1, shim_cause());
}

int shim_verdict_decode(const uint8_t bytes[SHIM_VERDICT_BYTES]) {
    if (bytes[0] == 0)
        return MPI_SUCCESS;
    int error = wire_classes[bytes[0] < WIRE_CLASSES ? bytes[0] : OTHER_ERROR];
    return shim_fail(error, "%.*s", LINK_ERROR_BYTES - 1, (const char *)bytes + 1);
}

static ShimRecord encode_after(size_t start, const ShimGroup *group) {
    ShimRecord record = shim_record_new(start + (size_t)group->size * SHIM_PROCESS_BYTES);
    for (int rank = 0; rank < group->size; rank++)
        shim_process_encode(group->processes[rank],
                            record.bytes + start + (size_t)rank * SHIM_PROCESS_BYTES);
    return record;
}

ShimRecord shim_processes_encode(const ShimGroup *group) {
    return encode_after(0, group);
}

ShimRecord shim_roster_encode(const ShimGroup *group) {
    ShimRecord roster = encode_after(SEED_BYTES, group);
    link_store(roster.bytes, SEED_BYTES, link_new_id());
    return roster;
}

static int malformed(void) {
    shim_fail(MPI_ERR_OTHER, "another process sent a malformed list of processes");
    return MPI_ERR_OTHER;
}

int shim_processes_decode(const uint8_t *bytes, int count, ShimGroup **group) {
    ShimGroup *decoded = shim_group_new(count);
    for (int rank = 0; rank < count; rank++) {
        ShimProcess *process = shim_process_decode(bytes + (size_t)rank * SHIM_PROCESS_BYTES);
        if (!process) {
            shim_group_release(decoded);
            return malformed();
        }
        shim_group_add(decoded, process);
        shim_process_release(process);
    }
    *group = shim_group_seal(decoded);
    return MPI_SUCCESS;
}

int shim_roster_decode(ShimRecord roster, uint64_t *seed, ShimGroup **group) {
    if (roster.size <= SEED_BYTES || (roster.size - SEED_BYTES) % SHIM_PROCESS_BYTES != 0)
        return malformed();
    *seed += link_load(roster.bytes, SEED_BYTES);
    int count = (int)((roster.size - SEED_BYTES) / SHIM_PROCESS_BYTES);
    return shim_processes_decode(roster.bytes + SEED_BYTES, count, group);
}
