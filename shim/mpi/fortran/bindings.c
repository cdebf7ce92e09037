/* The few of Open MPI's bindings that look inside a communicator, and so would be misled by a
 * stand-in; and those that start MPI, which make a linker keep the shim. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "shim/mpi/comm/attributes.h"
#include "shim/mpi/entry.h"
#include "shim/mpi/fortran/fortran.h"

#ifdef OPEN_MPI

#define DEFINE_BINDING(name, parameters)                                                           \
    SHIM_ENTRY_POINT void name parameters;                                                         \
    void name parameters

extern MPI_Fint mpi_fortran_bottom_, mpi_fortran_in_place_;

static ShimFunction *native_function(const char *name) {
    union {
        void *symbol;
        ShimFunction *function;
    } native = {dlsym(RTLD_NEXT, name)};
    return native.function;
}

/* Every binding converts its communicator first, which shows a library that was loaded late. */
SHIM_ENTRY_POINT MPI_Comm PMPI_Comm_f2c(MPI_Fint number) {
    static ShimFunction *_Atomic convert;
    static atomic_bool is_caught;
    if (!convert)
        convert = native_function("PMPI_Comm_f2c");
    MPI_Comm handle = ((MPI_Comm(*)(MPI_Fint))convert)(number);
    if (is_caught || !shim_is_active() || !shim_comm_find(handle))
        return handle;
    is_caught = shim_catch_fortran();
    if (!is_caught) {
        link_warn("these Fortran bindings cannot reach other jobs: link MPI's shared libraries");
        PMPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
    return handle;
}

DEFINE_BINDING(mpi_init_, (MPI_Fint * error)) {
    *error = MPI_Init(NULL, NULL);
}

DEFINE_BINDING(mpi_init_thread_, (const MPI_Fint *required, MPI_Fint *provided, MPI_Fint *error)) {
    *error = MPI_Init_thread(NULL, NULL, *required, provided);
}

static void *buffer_of(void *address) {
    return address == &mpi_fortran_in_place_ ? MPI_IN_PLACE // NOLINT(performance-no-int-to-ptr)
           : address == &mpi_fortran_bottom_ ? MPI_BOTTOM
                                             : address;
}

static MPI_Datatype *types_of(const MPI_Fint *numbers, MPI_Comm comm) {
    int is_inter = 0, size = 0;
    MPI_Comm_test_inter(comm, &is_inter);
    (is_inter ? MPI_Comm_remote_size : MPI_Comm_size)(comm, &size);
    MPI_Datatype *types = shim_allocate((size_t)size, sizeof(MPI_Datatype));
    for (int rank = 0; numbers && rank < size; rank++)
        types[rank] = PMPI_Type_f2c(numbers[rank]);
    return types;
}

#define EXCHANGE_PARAMETERS                                                                        \
    void *out, const MPI_Fint *out_counts, const MPI_Fint *out_places, const MPI_Fint *out_types,  \
        void *in, const MPI_Fint *in_counts, const MPI_Fint *in_places, const MPI_Fint *in_types,  \
        const MPI_Fint *number

/* It blocks if `request` is NULL. */
DEFINE_BINDING(mpi_ialltoallw_, (EXCHANGE_PARAMETERS, MPI_Fint *request, MPI_Fint *error)) {
    MPI_Comm comm = MPI_Comm_f2c(*number);
    MPI_Datatype *sent = types_of(out == &mpi_fortran_in_place_ ? NULL : out_types, comm);
    MPI_Datatype *received = types_of(in_types, comm);
    MPI_Request started = MPI_REQUEST_NULL;
    *error = request ? MPI_Ialltoallw(buffer_of(out), out_counts, out_places, sent, buffer_of(in),
                                      in_counts, in_places, received, comm, &started)
                     : MPI_Alltoallw(buffer_of(out), out_counts, out_places, sent, buffer_of(in),
                                     in_counts, in_places, received, comm);
    if (request)
        *request = PMPI_Request_c2f(started);
    free(sent);
    free(received);
}

DEFINE_BINDING(mpi_alltoallw_, (EXCHANGE_PARAMETERS, MPI_Fint *error)) {
    mpi_ialltoallw_(out, out_counts, out_places, out_types, in, in_counts, in_places, in_types,
                    number, NULL, error);
}

typedef void Getter(const MPI_Fint *, const MPI_Fint *, MPI_Aint *, MPI_Fint *, MPI_Fint *);

DEFINE_BINDING(mpi_comm_get_attr_, (const MPI_Fint *number, const MPI_Fint *keyval, MPI_Aint *value,
                                    MPI_Fint *found, MPI_Fint *error)) {
    MPI_Comm comm = MPI_Comm_f2c(*number);
    bool is_ours = shim_comm_find(comm) && shim_attribute_is_predefined(*keyval);
    const int *place;
    if (!is_ours)
        ((Getter *)native_function("ompi_comm_get_attr_f"))(number, keyval, value, found, error);
    else if ((*error = MPI_Comm_get_attr(comm, *keyval, (void *)&place, found)) == 0 && *found)
        *value = *place;
}

DEFINE_BINDING(mpi_attr_get_, (const MPI_Fint *number, const MPI_Fint *keyval, MPI_Fint *value,
                               MPI_Fint *found, MPI_Fint *error)) {
    MPI_Aint wide = *value;
    mpi_comm_get_attr_(number, keyval, &wide, found, error);
    *value = (MPI_Fint)wide;
}

ShimFunction *shim_fortran_binding(const char *name) {
    return strcmp(name, "ompi_alltoallw_f") == 0      ? (ShimFunction *)mpi_alltoallw_
           : strcmp(name, "ompi_ialltoallw_f") == 0   ? (ShimFunction *)mpi_ialltoallw_
           : strcmp(name, "pmpi_comm_get_attr_") == 0 ? (ShimFunction *)mpi_comm_get_attr_
                                                      : NULL;
}

#else

int MPII_Comm_get_attr(MPI_Comm comm, int keyval, void *value, int *found, int form);

/* MPICH's bindings read attributes by this call of its own. In Fortran, the keyval of a predefined
 * one is one more than in C. */
static int get_attribute(MPI_Comm comm, int keyval, void *value, int *found, int form) {
    if (!shim_comm_find(comm) || !shim_attribute_is_predefined(keyval - 1))
        return MPII_Comm_get_attr(comm, keyval, value, found, form);
    const int *place;
    int code = MPI_Comm_get_attr(comm, keyval - 1, (void *)&place, found);
    if (code == MPI_SUCCESS && *found)
        *(MPI_Aint *)value = *place;
    return code;
}

ShimFunction *shim_fortran_binding(const char *name) {
    return strcmp(name, "MPII_Comm_get_attr") == 0 ? (ShimFunction *)get_attribute : NULL;
}

#endif
