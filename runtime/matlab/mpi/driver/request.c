/* MPI_Run, pRUN, and the calls in their text: see request.h. A request is a cell, and is kept for
 * ever, since its text may be evaluated any number of times. A repeated one is kept once. */
#include "runtime/matlab/mpi/driver/request.h"

#include "darray/equal.h"
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/core/program.h"
#include "runtime/matlab/mpi/driver/hosts.h"

#include <stdio.h>
#include <string.h>

enum { NAME, KEY, SIZE, HOSTS, COMMAND, SLOT_COUNT };
enum { MOST_RANKS = 1 << 24, WORDS_ROOM = 200 };

const MMDriver *mm_driver;

static DArray *requests; /* a cell row */

const MMFunction *mm_job_function(const char *key) {
    for (const MMFunction *const *function = mm_program.functions; *function; function++)
        if ((*function)->key && strcmp((*function)->key, key) == 0)
            return *function;
    return NULL;
}

static int64_t request_count(void) {
    return requests ? requests->numel : 0;
}

static DArray **slots_of(int64_t index) {
    return da_slots(da_slots(requests)[index]);
}

/* By its number, or by the text that was returned for it. */
static bool find_request(const DArray *reference, MMJobRequest *request) {
    bool is_number = da_is_numeric(reference) && reference->numel == 1;
    const char *text = da_is_text(reference) ? da_utf8(reference) : "";
    for (int64_t k = request_count() - 1; k >= 0; k--) {
        DArray **slots = slots_of(k);
        if (is_number ? da_real_at(reference, 0) == (double)(k + 1)
                      : strcmp(text, da_utf8(slots[COMMAND])) == 0) {
            *request = (MMJobRequest){da_utf8(slots[NAME]), da_utf8(slots[KEY]),
                                      (int)da_real_at(slots[SIZE], 0), da_utf8(slots[HOSTS])};
            return true;
        }
    }
    return false;
}

/* translator/matlab/lower/jobs.c builds the same statements. */
static DArray *command_text(const char *name, bool is_pmatlab, int64_t number) {
    size_t room = strlen(name) + WORDS_ROOM;
    char *text = da_scratch((int64_t)room, 1);
    snprintf(text, room, "MatMPI_Begin(%lld); global MPI_COMM_WORLD%s; %s; %sMatMPI_End;",
             (long long)number, is_pmatlab ? " pMATLAB; pMatlab_Init" : "", name,
             is_pmatlab ? "pMatlab_Finalize; " : "");
    return da_text(text);
}

static DArray *keep_request(DArray *slots[SLOT_COUNT], bool is_pmatlab) {
    int64_t count = request_count();
    for (int64_t k = 0; k < count; k++) {
        DArray **known = slots_of(k);
        if (da_equal(known[KEY], slots[KEY], false) && da_equal(known[SIZE], slots[SIZE], false) &&
            da_equal(known[HOSTS], slots[HOSTS], false))
            return known[COMMAND];
    }
    slots[COMMAND] = command_text(da_utf8(slots[NAME]), is_pmatlab, count + 1);
    DArray *longer = da_new_matrix(DA_CELL, 1, count + 1);
    if (requests)
        da_copy_elements(longer, 0, requests, 0, count);
    da_store(&da_slots(longer)[count], da_cell_of(SLOT_COUNT, slots));
    da_store(&requests, longer);
    return slots[COMMAND];
}

void mm_mpi_run(const MMCall *call) {
    const char *name = mm_arg_text(call, 0);
    int64_t size = mm_arg_integer(call, 1);
    if (size < 1 || size > MOST_RANKS)
        mm_fail(call, "Isthmus:mpi:run", "a job cannot have %lld ranks.", (long long)size);
    const char *hosts = call->nargin > 2 ? mm_host_list(call, call->args[2], (int)size) : "";
    if (call->nargout == 0)
        mm_fail(call, "Isthmus:mpi:run", "nothing is started until the result is given to eval.");
    size_t room = strlen(name) + WORDS_ROOM;
    char *key = da_scratch((int64_t)room, 1);
    snprintf(key, room, "%s:%s", call->function->name, name);
    if (!mm_job_function(key))
        mm_fail(call, "Isthmus:mpi:unknownJob",
                "no script or function '%s' was translated as a job. It must be on the search "
                "path, and the program must hold its name as a text literal.",
                name);
    DArray *slots[SLOT_COUNT] = {da_text(name), da_text(key), da_scalar((double)size),
                                 da_text(hosts)};
    call->out[0] = keep_request(slots, call->function->variant);
}

/* From 1, or 0 if it is not there. */
static int64_t place_among(const DArray *keys, const char *key) {
    for (int64_t k = 0; keys->cls == DA_CELL && k < keys->numel; k++)
        if (da_is_text(da_slots(keys)[k]) && strcmp(da_utf8(da_slots(keys)[k]), key) == 0)
            return k + 1;
    return 0;
}

/* MatMPI_Begin(NUMBER) is in the text that MPI_Run returns. Compiled code has that text itself, and
 * calls MatMPI_Begin(TEXT, KEYS, CAN_EVALUATE) to learn which of the jobs that it holds to run. */
void mm_mpi_begin(const MMCall *call) {
    MMJobRequest request;
    bool is_known = find_request(call->args[0], &request);
    int64_t place = !is_known ? 0 : call->nargin > 1 ? place_among(call->args[1], request.key) : 1;
    if (is_known)
        mm_driver->check(&request);
    if (place > 0)
        mm_driver->begin(&request);
    else if (call->nargin < 3 || !mm_arg_flag(call, 2))
        da_fail("Isthmus:mpi:unknownJob", "This is not a job that can be started from here.");
    if (call->nargout > 0)
        call->out[0] = da_scalar((double)place);
}

void mm_mpi_end(const MMCall *call) {
    if (!mm_driver)
        mm_fail(call, "Isthmus:mpi:run", "this program starts no jobs.");
    mm_driver->end();
}
