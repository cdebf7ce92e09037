/* Spawning: the root opens a private port, has the launcher start the job, and accepts it, unless
 * the job ends first or never calls. A job that was not joined is stopped. */
#include "shim/launch/spawn.h"

#include <limits.h>
#include <stdlib.h>

#include "shim/mpi/calls.h"
#include "shim/mpi/dynamic/connect.h"
#include "shim/mpi/transfer.h"

#ifdef OPEN_MPI
#define THIS_MPI "openmpi"
#else
#define THIS_MPI "mpich"
#endif

/* The arguments that matter only in the root. */
typedef struct Programs {
    int count;
    const char *const *commands;
    char **const *arguments; /* it, and each entry, may be null */
    const int *ranks;
    const MPI_Info *infos;
} Programs;

typedef struct Spawn {
    ShimRendezvous rendezvous; /* first, since the join knows only this part */
    Programs programs;
    char port[SHIM_PORT_NAME_BYTES];
    LaunchedJob *job;
    LinkTime deadline;
    uint8_t verdict[SHIM_VERDICT_BYTES]; /* of the start */
} Spawn;

/* Gives the number of processes asked for, as far as it is known. */
static int check_programs(const Programs *programs, int *total) {
    *total = 0;
    if (programs->count <= 0 || !programs->commands || !programs->ranks || !programs->infos)
        return shim_fail(MPI_ERR_ARG, "there are no commands, or a list is null");
    for (int i = 0; i < programs->count; i++) {
        if (programs->ranks[i] < 0 || programs->ranks[i] > INT_MAX - *total)
            return shim_fail(MPI_ERR_ARG, "%d processes cannot be started", programs->ranks[i]);
        *total += programs->ranks[i];
        if (!programs->commands[i])
            return shim_fail(MPI_ERR_ARG, "a command is null");
    }
    return MPI_SUCCESS;
}

static LaunchProgram describe_program(const Programs *programs, int index) {
    static const char *const no_arguments[] = {NULL};
    char **arguments = programs->arguments ? programs->arguments[index] : NULL;
    MPI_Info info = programs->infos[index];
    int key_count = 0;
    if (info != MPI_INFO_NULL)
        PMPI_Info_get_nkeys(info, &key_count);
    LaunchKey *keys = shim_allocate((size_t)key_count, sizeof *keys);
    for (int i = 0; i < key_count; i++) {
        char *name = shim_allocate(MPI_MAX_INFO_KEY + 1, 1);
        PMPI_Info_get_nthkey(info, i, name);
        keys[i] = (LaunchKey){name, shim_info_value(info, name)};
    }
    return (LaunchProgram){.command = programs->commands[index],
                           .arguments = arguments ? (const char *const *)arguments : no_arguments,
                           .ranks = programs->ranks[index],
                           .keys = keys,
                           .key_count = key_count};
}

static void free_keys(const LaunchProgram *program) {
    for (int i = 0; i < program->key_count; i++) {
        free((void *)program->keys[i].name);
        free((void *)program->keys[i].value);
    }
    free((void *)program->keys);
}

static int start_job(Spawn *spawn, LinkPlace *router) {
    int count = spawn->programs.count;
    LaunchProgram *programs = shim_allocate((size_t)count, sizeof *programs);
    for (int i = 0; i < count; i++)
        programs[i] = describe_program(&spawn->programs, i);
    LaunchRequest request = {
        .programs = programs, .program_count = count, .parent_port = spawn->port, .mpi = THIS_MPI};
    LinkError cause;
    spawn->job = launch_spawn(&request, router, &cause);
    for (int i = 0; i < count; i++)
        free_keys(&programs[i]);
    free(programs);
    return spawn->job ? MPI_SUCCESS : shim_fail(MPI_ERR_SPAWN, "%s", cause.text);
}

static int await_job(Spawn *spawn) {
    const char *command = spawn->programs.commands[0];
    ShimCall **call = &spawn->rendezvous.call;
    ShimWait wait = {0};
    int error;
    while (!(error = shim_port_answer(spawn->port, call)) && !*call) {
        LinkError how;
        if (launch_has_ended(spawn->job, &how))
            return shim_fail(MPI_ERR_SPAWN, "%s did not start MPI: %s", command, how.text);
        if (link_now() > spawn->deadline)
            return shim_fail(MPI_ERR_SPAWN,
                             "%s did not start MPI in the time allowed by the info key 'timeout' "
                             "or ISTHMUS_CONNECT_TIMEOUT",
                             command);
        shim_pause(&wait);
    }
    return error;
}

static int meet_job(ShimJoin *join) {
    Spawn *spawn = join->owner;
    int error = shim_verdict_decode(spawn->verdict);
    return error ? error : await_job(spawn);
}

/* The time in a queue counts only against a timeout that the info gives. */
static int try_to_start(Spawn *spawn, LinkPlace *router) {
    int total, error = check_programs(&spawn->programs, &total);
    if (error)
        return error;
    MPI_Info info = spawn->programs.infos[0];
    if ((error = shim_deadline(info, SHIM_NEVER, &spawn->deadline)) || (error = shim_start()))
        return error;
    if (spawn->port[0])
        shim_port_close(spawn->port);
    shim_port_open(spawn->port);
    error = start_job(spawn, router);
    if (!error && spawn->deadline == SHIM_NEVER && !launch_is_queued(spawn->job))
        error = shim_deadline(info, shim.settings.connect_timeout, &spawn->deadline);
    return error;
}

static int use_router(const char *text) {
    LinkPlace router;
    LinkError cause = {"the launcher named no router"};
    int error = shim_start();
    if (error)
        return error;
    shim_lock();
    bool is_used =
        link_place_parse(text, &router, NULL) && link_use_router(shim.endpoint, &router, &cause);
    shim_unlock();
    return is_used ? MPI_SUCCESS : shim_fail(MPI_ERR_SPAWN, "%s", cause.text);
}

/* The root's own failure is kept for the join to announce. */
static int launch(Spawn *spawn) {
    const ShimJoin *join = &spawn->rendezvous.join;
    bool is_root = join->party.rank == join->root;
    LinkPlace router = {0};
    char text[LINK_PLACE_TEXT_BYTES] = "";
    if (is_root)
        shim_verdict_encode(try_to_start(spawn, &router), spawn->verdict);
    if (router.host[0])
        link_place_format(&router, text);
    int error = shim_party_broadcast(&join->party, join->root, text, sizeof text);
    text[sizeof text - 1] = '\0';
    if (error || !text[0] || (error = shim_party_agree(&join->party, use_router(text))))
        return error;
    if (is_root)
        shim_verdict_encode(try_to_start(spawn, &router), spawn->verdict);
    return MPI_SUCCESS;
}

/* Tells every process how many the root asked for. */
static int share_total(const Spawn *spawn, int *total) {
    const ShimJoin *join = &spawn->rendezvous.join;
    uint8_t field[4];
    *total = 0;
    if (join->party.rank == join->root)
        check_programs(&spawn->programs, total);
    link_store(field, sizeof field, (uint64_t)*total);
    int error = shim_party_broadcast(&join->party, join->root, field, sizeof field);
    *total = error ? 0 : (int)link_load(field, sizeof field);
    return error;
}

/* `codes` has an entry for each process that the root asked for, but `room` at most. */
static int spawn_programs(Programs programs, int root, MPI_Comm handle, MPI_Comm *result,
                          int codes[], int room) {
    Spawn spawn = {.programs = programs};
    int total, error = shim_rendezvous_open(&spawn.rendezvous, handle, root, meet_job, result);
    if (error || (error = share_total(&spawn, &total)))
        return shim_raise(handle, error);
    spawn.rendezvous.join.is_first = true;
    if (!(error = launch(&spawn)))
        error = shim_rendezvous_join(&spawn.rendezvous, result);
    if (spawn.port[0])
        shim_port_close(spawn.port);
    if (error == MPI_ERR_PORT || error == SHIM_ERR_PEER)
        error = shim_fail(MPI_ERR_SPAWN, "%s", shim_cause());
    if (spawn.job && error)
        launch_cancel(spawn.job);
    else if (spawn.job)
        launch_detach(spawn.job);
    for (int i = 0; codes != MPI_ERRCODES_IGNORE && i < total && i < room; i++)
        codes[i] = error;
    return shim_raise(handle, error);
}

int shim_mpi_comm_spawn(const char *command, char *arguments[], int ranks, MPI_Info info, int root,
                        MPI_Comm handle, MPI_Comm *result, int codes[]) {
    Programs programs = {1, &command, &arguments, &ranks, &info};
    /* Programs size the codes by their own argument, though only the root's counts. */
    return spawn_programs(programs, root, handle, result, codes, ranks > 0 ? ranks : INT_MAX);
}

int shim_mpi_comm_spawn_multiple(int count, char *commands[], char **arguments[], const int ranks[],
                                 const MPI_Info infos[], int root, MPI_Comm handle,
                                 MPI_Comm *result, int codes[]) {
    Programs programs = {count, (const char *const *)commands, arguments, ranks, infos};
    return spawn_programs(programs, root, handle, result, codes, INT_MAX);
}
