/* The communicator, and the MatlabMPI functions that send nothing. */
#include "runtime/matlab/mpi/comm.h"

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/core/frame.h"
#include "runtime/matlab/core/program.h"
#include "runtime/matlab/mpi/job.h"

#include <string.h>

/* The first fields of the communicator, in order. */
enum { RANK, SIZE, SAVE_MESSAGE_FLAG };

static DArray *world;       /* as the job began */
static bool is_initialised; /* between MPI_Init and MPI_Finalize */

static DArray *new_scalar_struct(void) {
    return da_new_struct(0, NULL, 2, (int64_t[]){1, 1});
}

static DArray *zeros_row(int64_t count) {
    return da_zeros(DA_DOUBLE, false, 2, (int64_t[]){1, count});
}

static DArray *repeated_cell(int64_t count, DArray *value) {
    DArray *cell = da_new_matrix(DA_CELL, 1, count);
    for (int64_t k = 0; k < count; k++)
        da_store(&da_slots(cell)[k], value);
    return cell;
}

/* Numbers the hosts from 1, in the order of their lowest ranks, and returns those ranks' count. */
static int number_machines(const MMHostName *hosts, double *machine_ids, int *lowest_ranks) {
    int count = 0;
    for (int rank = 0; rank < mm_world.size; rank++) {
        int machine = count - 1; /* neighbouring ranks usually share a host */
        while (machine >= 0 && strcmp(hosts[lowest_ranks[machine]].text, hosts[rank].text) != 0)
            machine--;
        if (machine < 0)
            lowest_ranks[machine = count++] = rank;
        machine_ids[rank] = machine + 1;
    }
    return count;
}

static DArray *new_machine_db(const MMHostName *hosts, double *machine_ids) {
    int *lowest_ranks = da_scratch(mm_world.size, sizeof *lowest_ranks);
    int count = number_machines(hosts, machine_ids, lowest_ranks);
    DArray *names = da_new_matrix(DA_CELL, 1, count);
    DArray *sizes = zeros_row(count), *starts = zeros_row(count), *stops = zeros_row(count);
    for (int machine = 0; machine < count; machine++) {
        da_store(&da_slots(names)[machine], da_text(hosts[lowest_ranks[machine]].text));
        da_set_real_at(starts, machine, lowest_ranks[machine] + 1);
    }
    for (int rank = 0; rank < mm_world.size; rank++) {
        int machine = (int)machine_ids[rank] - 1;
        da_set_real_at(sizes, machine, da_real_at(sizes, machine) + 1);
        da_set_real_at(stops, machine, rank + 1);
    }
    DArray *machine_db = new_scalar_struct();
    DArray *no_commands = repeated_cell(count, da_text(""));
    const struct {
        const char *name;
        DArray *value;
    } fields[] = {
        {"n_machine", da_scalar(count)},
        {"type", repeated_cell(count, da_text("unix"))},
        {"machine", names},
        {"dir", repeated_cell(count, da_text("./MatMPI"))},
        {"matlab_command", no_commands},
        {"remote_launch", no_commands},
        {"remote_flags", no_commands},
        {"n_proc", sizes},
        {"id_start", starts},
        {"id_stop", stops},
    };
    for (size_t k = 0; k < sizeof fields / sizeof *fields; k++)
        da_set_field(machine_db, fields[k].name, fields[k].value);
    return machine_db;
}

void mm_comm_open(const MMHostName *hosts) {
    DArray *group = zeros_row(mm_world.size), *machine_ids = zeros_row(mm_world.size);
    for (int rank = 0; rank < mm_world.size; rank++)
        da_set_real_at(group, rank, rank);
    DArray *machine_db = new_machine_db(hosts, machine_ids->data);
    DArray *comm = new_scalar_struct();
    da_set_field(comm, "rank", da_scalar(mm_world.rank));
    da_set_field(comm, "size", da_scalar(mm_world.size));
    da_set_field(comm, "save_message_flag", da_scalar(0));
    da_set_field(comm, "group", group);
    da_set_field(comm, "machine_id", machine_ids);
    da_set_field(comm, "host_rank", da_scalar(0));
    da_set_field(comm, "machine_db", machine_db);
    da_store(&world, comm);
    da_store(mm_global("MPI_COMM_WORLD"), comm);
}

void mm_comm_close(void) {
    da_store(&world, NULL);
    is_initialised = false;
}

static void check_struct(const MMCall *call, const DArray *comm) {
    if (comm->cls != DA_STRUCT || comm->numel != 1)
        mm_fail(call, "Isthmus:mpi:badComm",
                "the communicator must be a struct such as MPI_COMM_WORLD, not a %s %s.",
                da_shape_text(comm), da_class_of(comm));
}

static inline bool is_real_double(const DArray *value) {
    return value->cls == DA_DOUBLE && value->numel == 1 && !value->is_complex;
}

__attribute__((noinline)) static double number_field(const MMCall *call, const DArray *comm,
                                                     const char *name) {
    check_struct(call, comm);
    const DArray *field = da_get_field(comm, name);
    if (!field || !da_is_plain(field) || field->numel != 1 || field->is_complex)
        mm_fail(call, "Isthmus:mpi:badComm", "the communicator needs a number in its field '%s'.",
                name);
    return da_real_at(field, 0);
}

/* A struct that shares its table of names with MPI_COMM_WORLD has each field in the same place. */
static inline double leading_field(const MMCall *call, const DArray *comm, int field) {
    if (comm->fields == world->fields && comm->numel == 1 && is_real_double(da_slots(comm)[field]))
        return *(const double *)da_slots(comm)[field]->data;
    return number_field(call, comm, da_field_name(world, field));
}

/* A cleanup that waited for other ranks would keep a failed job alive for ever. */
const DArray *mm_arg_comm(const MMCall *call, int index) {
    if (mm_has_failed)
        mm_fail(call, "Isthmus:mpi:jobFailed", "the job is ending after an uncaught error.");
    double rank = leading_field(call, call->args[index], RANK);
    if (rank != mm_world.rank)
        mm_fail(call, "Isthmus:mpi:badComm",
                "the communicator has rank %g, but rank %d cannot send or receive for another.",
                rank, mm_world.rank);
    return call->args[index];
}

bool mm_comm_saves_messages(const MMCall *call, const DArray *comm) {
    return leading_field(call, comm, SAVE_MESSAGE_FLAG) != 0;
}

int mm_comm_size(const MMCall *call, const DArray *comm) {
    double size = leading_field(call, comm, SIZE);
    if (!(size >= 0 && size <= mm_world.size && size == (int)size))
        mm_fail(call, "Isthmus:mpi:badComm",
                "the communicator has size %g, but the job has size %d.", size, mm_world.size);
    return (int)size;
}

int mm_to_rank(const MMCall *call, double number, const char *role) {
    if (!(number >= 0 && number < mm_world.size && number == (int)number))
        mm_fail(call, "Isthmus:mpi:badRank", "the %s is %g, but the job's ranks are 0 to %d.", role,
                number, mm_world.size - 1);
    return (int)number;
}

int mm_arg_rank(const MMCall *call, int index, const char *role) {
    const DArray *rank = call->args[index];
    if (is_real_double(rank))
        return mm_to_rank(call, *(const double *)rank->data, role);
    if (!da_is_plain(rank) || rank->cls == DA_CHAR || rank->numel != 1 || rank->is_complex)
        mm_fail(call, "Isthmus:mpi:badRank", "the %s must be one rank, not a %s %s.", role,
                da_shape_text(rank), da_class_of(rank));
    return mm_to_rank(call, da_real_at(rank, 0), role);
}

void mm_mpi_comm_field(const MMCall *call) {
    static const char *const fields[] = {"rank", "size", "host_rank"};
    call->out[0] = da_scalar(number_field(call, call->args[0], fields[call->function->variant]));
}

void mm_mpi_save_messages(const MMCall *call) {
    check_struct(call, call->args[0]);
    mm_arg_real(call, 1);
    call->out[0] = da_copy(call->args[0]);
    da_set_field(call->out[0], "save_message_flag", call->args[1]);
}

void mm_mpi_comm_dir(const MMCall *call) {
    check_struct(call, call->args[0]);
    mm_arg_text(call, 1);
    call->out[0] = da_copy(call->args[0]);
    DArray *machine_db = da_get_field(call->args[0], "machine_db");
    if (!machine_db || machine_db->cls != DA_STRUCT || machine_db->numel != 1)
        return;
    const DArray *folders = da_get_field(machine_db, "dir");
    machine_db = da_copy(machine_db);
    da_set_field(machine_db, "dir", repeated_cell(folders ? folders->numel : 1, call->args[1]));
    da_set_field(call->out[0], "machine_db", machine_db);
}

/* A script that begins with `clear all` has cleared the global. */
void mm_mpi_init(const MMCall *call) {
    (void)call;
    DArray **global = mm_global("MPI_COMM_WORLD");
    if (!*global || (*global)->numel == 0)
        da_store(global, world);
    is_initialised = true;
}

void mm_mpi_finalize(const MMCall *call) {
    (void)call;
    is_initialised = false;
}

/* Drivers call it before MPI_Init, to kill what an earlier run left; here there is no such thing.
 */
void mm_mpi_abort(const MMCall *call) {
    if (!is_initialised || mm_world.size == 1)
        return;
    mm_report(call->function->name, "ending every rank of the job.");
    mm_job.abort(1);
}
