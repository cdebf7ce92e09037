/* The transport on any MPI, with one duplicate of MPI_COMM_WORLD. The first request is always a
 * receive for notices, so every wait listens for them. */
#include "runtime/ncx/job/transport.h"

#include "runtime/common/abort.h"
#include "runtime/ncx/memory/pool.h"

#include <errno.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* MPI libraries leak in their start and their end, so the leak checker looks away from those. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void) {
    return "leak:libpmix\nleak:libucs\nleak:libopen-pal\nleak:libmpi";
}
#else
#define __lsan_disable()
#define __lsan_enable()
#define __lsan_do_leak_check()
#endif

enum { DATA_TAG, NOTICE_TAG };
enum { LARGEST_MESSAGE = 1 << 30 };
/* Sends wait for their receiver this often, or a rank that only sends could flood the others. */
enum { MEETINGS_AHEAD = 128 };

static MPI_Comm world = MPI_COMM_NULL;

static struct {
    MPI_Request *requests;
    size_t **sizes; /* where each wants its size, if it does */
    int count, capacity, unfinished;
} posted;

static NcxNotice arriving, first_cause;
static int notice_count;

static bool has_launcher(void) {
    static const char *const signs[] = {"OMPI_COMM_WORLD_", "PMI_",  "PMIX_", "SLURM_STEP",
                                        "FLUX_JOB",         "PALS_", "ALPS_"};
    for (char **setting = environ; *setting; setting++)
        for (size_t k = 0; k < sizeof signs / sizeof *signs; k++)
            if (strncmp(*setting, signs[k], strlen(signs[k])) == 0)
                return true;
    return false;
}

static MPI_Request *new_request(size_t *size) {
    if (posted.count == posted.capacity) {
        posted.capacity = 2 * posted.capacity + 16;
        posted.requests = ncx_resize(posted.requests, posted.capacity * sizeof(MPI_Request));
        posted.sizes = ncx_resize(posted.sizes, posted.capacity * sizeof *posted.sizes);
    }
    posted.sizes[posted.count] = size;
    posted.unfinished += posted.count > 0;
    return &posted.requests[posted.count++];
}

static void listen_for_notice(MPI_Request *request) {
    MPI_Irecv(&arriving, sizeof arriving, MPI_BYTE, MPI_ANY_SOURCE, NOTICE_TAG, world, request);
}

void ncx_transport_open(int *argc, char ***argv) {
    if (!has_launcher())
        return;
    /* If it runs alone after all, Open MPI need not start a daemon. */
    setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);
    __lsan_disable();
    MPI_Init(argc, argv);
    MPI_Comm_dup(MPI_COMM_WORLD, &world);
    __lsan_enable();
    MPI_Comm_rank(world, &ncx_job.rank);
    MPI_Comm_size(world, &ncx_job.size);
    listen_for_notice(new_request(NULL));
}

bool ncx_transport_is_open(void) {
    return world != MPI_COMM_NULL;
}

void ncx_transport_close(void) {
    if (!ncx_transport_is_open())
        return;
    __lsan_do_leak_check(); /* in place of the check at exit */
    MPI_Cancel(posted.requests);
    MPI_Wait(posted.requests, MPI_STATUS_IGNORE);
    MPI_Comm_free(&world);
    MPI_Finalize();
}

void ncx_transport_abort(int status) {
    isthmus_abort_quietly(MPI_COMM_WORLD, status);
}

void ncx_send(int rank, const void *bytes, size_t size) {
    int saved = errno;
    for (const char *next = bytes;; next += LARGEST_MESSAGE, size -= LARGEST_MESSAGE) {
        int part = (int)ncx_smaller(size, LARGEST_MESSAGE);
        if (ncx_job.meetings % MEETINGS_AHEAD == 0)
            MPI_Issend(next, part, MPI_BYTE, rank, DATA_TAG, world, new_request(NULL));
        else
            MPI_Isend(next, part, MPI_BYTE, rank, DATA_TAG, world, new_request(NULL));
        if (size <= LARGEST_MESSAGE)
            break;
    }
    errno = saved;
}

void ncx_receive_up_to(int rank, void *bytes, size_t capacity, size_t *size) {
    int saved = errno;
    MPI_Irecv(bytes, (int)capacity, MPI_BYTE, rank, DATA_TAG, world, new_request(size));
    errno = saved;
}

void ncx_receive(int rank, void *bytes, size_t size) {
    char *next = bytes;
    for (; size > LARGEST_MESSAGE; next += LARGEST_MESSAGE, size -= LARGEST_MESSAGE)
        ncx_receive_up_to(rank, next, LARGEST_MESSAGE, NULL);
    ncx_receive_up_to(rank, next, size, NULL);
}

static bool comes_before(const NcxNotice *a, const NcxNotice *b) {
    if (a->meetings != b->meetings)
        return a->meetings < b->meetings;
    return a->edges != b->edges ? a->edges < b->edges : a->rank < b->rank;
}

static void take_notice(const NcxNotice *notice) {
    notice_count++;
    if (notice->is_cause && (!first_cause.is_cause || comes_before(notice, &first_cause)))
        first_cause = *notice;
}

static void finish_request(int index, MPI_Status *status) {
    if (index == 0) {
        take_notice(&arriving);
        listen_for_notice(posted.requests);
        return;
    }
    if (posted.sizes[index]) {
        int size = 0;
        MPI_Get_count(status, MPI_BYTE, &size);
        *posted.sizes[index] = (size_t)size;
    }
    if (--posted.unfinished == 0)
        posted.count = 1;
}

void ncx_wait(void) {
    int saved = errno;
    while (posted.unfinished > 0) {
        /* The exchanges that a stopped rank had begun will still complete. */
        if (first_cause.is_cause && first_cause.meetings < ncx_job.meetings)
            ncx_stand_by();
        int index = 0;
        MPI_Status status;
        MPI_Waitany(posted.count, posted.requests, &index, &status);
        finish_request(index, &status);
    }
    errno = saved;
}

bool ncx_progress(void) {
    int saved = errno;
    for (int has_one = posted.count > 0; has_one;) {
        int index = 0;
        MPI_Status status;
        MPI_Testany(posted.count, posted.requests, &index, &has_one, &status);
        if (has_one)
            finish_request(index, &status);
    }
    errno = saved;
    return posted.unfinished == 0;
}

void ncx_send_notice(const NcxNotice *notice) {
    static NcxNotice leaving;
    leaving = *notice;
    take_notice(notice);
    for (int rank = 0; rank < (notice->is_cause ? ncx_job.size : 1); rank++)
        if (rank != ncx_job.rank)
            MPI_Isend(&leaving, sizeof leaving, MPI_BYTE, rank, NOTICE_TAG, world,
                      new_request(NULL));
}

int ncx_read_notices(void) {
    ncx_progress();
    return notice_count;
}

const NcxNotice *ncx_first_cause(void) {
    return first_cause.is_cause ? &first_cause : NULL;
}
