/* The calls on attributes. Those of MPI-1 are the later ones by other names. */
#include "shim/mpi/comm/attributes.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "shim/mpi/calls.h"

/* Guards the lists of keyvals. It is never held while a callback runs. */
static pthread_mutex_t keyvals_lock = PTHREAD_MUTEX_INITIALIZER;

/* Takes the keyval off the list, and puts it at the end if its attribute is set. */
static void note_keyval(ShimComm *comm, int keyval, bool is_set) {
    pthread_mutex_lock(&keyvals_lock);
    int count = 0, *keyvals = shim_allocate((size_t)comm->keyval_count + 1, sizeof *keyvals);
    for (int i = 0; i < comm->keyval_count; i++)
        if (comm->keyvals[i] != keyval)
            keyvals[count++] = comm->keyvals[i];
    if (is_set)
        keyvals[count++] = keyval;
    free(comm->keyvals);
    comm->keyvals = keyvals;
    comm->keyval_count = count;
    pthread_mutex_unlock(&keyvals_lock);
}

void shim_attributes_inherit(ShimComm *comm, const ShimComm *parent) {
    pthread_mutex_lock(&keyvals_lock);
    comm->keyvals = shim_allocate((size_t)parent->keyval_count, sizeof *comm->keyvals);
    for (int i = 0; i < parent->keyval_count; i++) {
        void *value;
        int copied = 0;
        PMPI_Comm_get_attr(comm->handle, parent->keyvals[i], (void *)&value, &copied);
        if (copied)
            comm->keyvals[comm->keyval_count++] = parent->keyvals[i];
    }
    pthread_mutex_unlock(&keyvals_lock);
}

int shim_attributes_delete_all(ShimComm *comm) {
    int error = MPI_SUCCESS;
    while (!error && comm->keyval_count > 0)
        error = shim_mpi_comm_delete_attr(comm->handle, comm->keyvals[comm->keyval_count - 1]);
    return error;
}

int shim_mpi_comm_set_attr(MPI_Comm handle, int keyval, void *value) {
    ShimComm *comm = shim_comm_find(handle);
    int error = PMPI_Comm_set_attr(handle, keyval, value);
    if (comm && !error)
        note_keyval(comm, keyval, true);
    return error;
}

int shim_mpi_comm_delete_attr(MPI_Comm handle, int keyval) {
    ShimComm *comm = shim_comm_find(handle);
    int error = PMPI_Comm_delete_attr(handle, keyval);
    if (comm && !error)
        note_keyval(comm, keyval, false);
    return error;
}

bool shim_attribute_is_predefined(int keyval) {
    return keyval == MPI_TAG_UB || keyval == MPI_HOST || keyval == MPI_IO ||
           keyval == MPI_WTIME_IS_GLOBAL || keyval == MPI_UNIVERSE_SIZE || keyval == MPI_APPNUM ||
           keyval == MPI_LASTUSEDCODE;
}

/* NULL where the native MPI_COMM_WORLD has the answer. */
static const int *own_attribute(const ShimComm *comm, int keyval) {
    static const int no = 0;
    const ShimComm *world = shim_comm_find(MPI_COMM_WORLD);
    if (keyval == MPI_TAG_UB)
        return &comm->tag_limit;
    if (keyval == MPI_WTIME_IS_GLOBAL)
        return &no;
    if (world && keyval == MPI_APPNUM)
        return &world->members[world->me].job;
    return world && keyval == MPI_UNIVERSE_SIZE ? &world->group->size : NULL;
}

int shim_mpi_comm_get_attr(MPI_Comm handle, int keyval, void *value, int *found) {
    const ShimComm *comm = shim_comm_find(handle);
    if (!comm || !shim_attribute_is_predefined(keyval) || !value || !found)
        return PMPI_Comm_get_attr(handle, keyval, value, found);
    const int *own = own_attribute(comm, keyval);
    if (!own)
        return PMPI_Comm_get_attr(MPI_COMM_WORLD, keyval, value, found);
    memcpy(value, (const void *)&own, sizeof own);
    *found = 1;
    return MPI_SUCCESS;
}

int shim_mpi_attr_put(MPI_Comm handle, int keyval, void *value) {
    return shim_mpi_comm_set_attr(handle, keyval, value);
}

int shim_mpi_attr_delete(MPI_Comm handle, int keyval) {
    return shim_mpi_comm_delete_attr(handle, keyval);
}

int shim_mpi_attr_get(MPI_Comm handle, int keyval, void *value, int *found) {
    return shim_mpi_comm_get_attr(handle, keyval, value, found);
}
