/* Round trips of 8 bytes and of 4 MB. Prints the median seconds of each, and the bytes it sent.
 *
 *     ping world SECONDS     between the first two ranks of the world
 *     ping active SECONDS    the same, while a spawned child waits
 *     ping call SECONDS      to `ping echo`, which is another job
 *     ping beside            small ones only, while the link `flooding` exists: prints their
 *                            number and the seconds of the slowest
 */
#include "testdata/bench/clock.h"
#include "testdata/bench/shim/meet.h"

enum { SMALL = 8, LARGE = 4 << 20, BATCHES = 21, GO = 0, STOP = 1 };

typedef struct Peer {
    MPI_Comm comm;
    int rank;
} Peer;

static char outgoing[LARGE], incoming[LARGE];
static double bytes_sent;

static void echo(Peer peer) {
    for (;;) {
        MPI_Status status;
        int size;
        MPI_Recv(incoming, LARGE, MPI_BYTE, peer.rank, MPI_ANY_TAG, peer.comm, &status);
        if (status.MPI_TAG == STOP)
            return;
        MPI_Get_count(&status, MPI_BYTE, &size);
        MPI_Send(incoming, size, MPI_BYTE, peer.rank, GO, peer.comm);
    }
}

static double time_trips(Peer peer, int size, int trips) {
    double start = now();
    for (int i = 0; i < trips; i++) {
        MPI_Send(outgoing, size, MPI_BYTE, peer.rank, GO, peer.comm);
        MPI_Recv(incoming, size, MPI_BYTE, peer.rank, GO, peer.comm, MPI_STATUS_IGNORE);
    }
    bytes_sent += (double)size * trips;
    return now() - start;
}

static int compare_times(const void *left, const void *right) {
    double first = *(const double *)left, second = *(const double *)right;
    return (first > second) - (first < second);
}

/* Finding the length of a batch is also the warm-up. */
static double median_trip(Peer peer, int size, double seconds) {
    double times[BATCHES];
    int trips = 1;
    time_trips(peer, size, 2);
    while (time_trips(peer, size, trips) < seconds / BATCHES)
        trips *= 2;
    memset(incoming, 0, size);
    for (int i = 0; i < BATCHES; i++)
        times[i] = time_trips(peer, size, trips) / trips;
    require(memcmp(outgoing, incoming, size) == 0, "what was sent came back");
    qsort(times, BATCHES, sizeof *times, compare_times);
    return times[BATCHES / 2];
}

static void measure(Peer peer, double seconds) {
    for (int i = 0; i < LARGE; i++)
        outgoing[i] = 1 + i % 251;
    double small = median_trip(peer, SMALL, seconds), large = median_trip(peer, LARGE, seconds);
    printf("%.6e %.6e %.0f\n", small, large, bytes_sent);
}

static void beside_a_flood(Peer peer) {
    char text[32];
    double slowest = 0;
    long trips = 0;
    await_link("flooding", text, sizeof text);
    for (; readlink("flooding", text, sizeof text) > 0; trips++) {
        slowest = fmax(slowest, time_trips(peer, SMALL, 1));
        usleep(1000);
    }
    printf("%ld %.6e\n", trips, slowest);
}

static void play(Peer peer, bool echoes, const char *seconds) {
    if (echoes) {
        echo(peer);
        return;
    }
    if (seconds)
        measure(peer, strtod(seconds, NULL));
    else
        beside_a_flood(peer);
    MPI_Send(NULL, 0, MPI_BYTE, peer.rank, STOP, peer.comm);
}

int main(int argc, char **argv) {
    MPI_Comm inter;
    int rank;
    MPI_Init(&argc, &argv);
    require(argc > 1, "a role is given");
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_get_parent(&inter);
    bool is_active = strcmp(argv[1], "active") == 0, echoes = strcmp(argv[1], "echo") == 0;
    if (is_active)
        MPI_Comm_spawn(argv[0], (char *[]){"child", NULL}, 1, MPI_INFO_NULL, 0, MPI_COMM_WORLD,
                       &inter, MPI_ERRCODES_IGNORE);
    if (is_active || strcmp(argv[1], "world") == 0) {
        if (rank < 2)
            play((Peer){MPI_COMM_WORLD, !rank}, rank, argv[2]);
    } else if (inter == MPI_COMM_NULL) {
        inter = meet("ping.port", echoes);
        play((Peer){inter, 0}, echoes, argv[2]);
    }
    if (inter != MPI_COMM_NULL) {
        MPI_Barrier(inter);
        MPI_Comm_disconnect(&inter);
    }
    MPI_Finalize();
    return 0;
}
