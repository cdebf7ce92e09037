/* Output has a thread of its own, since a job may print while we are inside a call that waits for
 * it. */
#include "shim/gateway/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "shim/link/wait.h"

enum { HEAD_BYTES = 9, FIELD_BYTES = 4, MOST_FIELDS = 4 };

static int input, output, printed;
static pthread_t forwarder;
static pthread_mutex_t output_lock = PTHREAD_MUTEX_INITIALIZER;

static _Noreturn void give_up(const char *cause) {
    link_warn("the gateway ends: %s", cause);
    _exit(EXIT_FAILURE);
}

void *gateway_allocate(size_t size) {
    void *memory = calloc(size + 1, 1);
    if (!memory)
        give_up("out of memory");
    return memory;
}

static void move_all(bool reads, void *bytes, size_t size) {
    for (uint8_t *next = bytes; size > 0;) {
        ssize_t count = reads ? read(input, next, size) : write(output, next, size);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0)
            give_up("its program has gone without calling Stampi.Finalize");
        next += count;
        size -= (size_t)count;
    }
}

static void send_frame(uint32_t id, GatewayKind kind, const int32_t *fields, int count,
                       const void *data, size_t size) {
    uint8_t head[HEAD_BYTES + MOST_FIELDS * FIELD_BYTES], *end = head + HEAD_BYTES;
    for (int i = 0; i < count; i++, end += FIELD_BYTES)
        link_store(end, FIELD_BYTES, (uint32_t)fields[i]);
    link_store(head, FIELD_BYTES, (size_t)count * FIELD_BYTES + size);
    link_store(head + FIELD_BYTES, FIELD_BYTES, id);
    head[HEAD_BYTES - 1] = (uint8_t)kind;
    pthread_mutex_lock(&output_lock);
    move_all(false, head, (size_t)(end - head));
    move_all(false, (void *)data, size);
    pthread_mutex_unlock(&output_lock);
}

void gateway_reply(uint32_t id, const int32_t *fields, int count, const void *data, size_t size) {
    send_frame(id, GATEWAY_DONE, fields, count, data, size);
}

void gateway_refuse(uint32_t id, const char *cause) {
    send_frame(id, GATEWAY_FAILED, NULL, 0, cause, strlen(cause));
}

/* It also sees the program go while the main thread is inside MPI. */
static void *forward_output(void *unused) {
    struct pollfd events[] = {{printed, POLLIN, 0}, {input, POLLRDHUP, 0}};
    char piece[1 << 14];
    for (;;) {
        link_poll(events, 2, LINK_NO_DEADLINE);
        if (events[1].revents)
            give_up("its program has gone without calling Stampi.Finalize");
        ssize_t size = read(printed, piece, sizeof piece);
        if (size <= 0)
            return unused;
        send_frame(0, GATEWAY_OUTPUT, NULL, 0, piece, (size_t)size);
    }
}

void gateway_open(void) {
    static char greeting[] = "\nisthmus-gateway 1\n";
    int ends[2], nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    input = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (input < 0 || output < 0 || pipe2(ends, O_CLOEXEC) != 0 ||
        dup2(ends[1], STDOUT_FILENO) < 0 || dup2(nothing, STDIN_FILENO) < 0)
        give_up(strerror(errno));
    close(nothing);
    close(ends[1]);
    printed = ends[0];
    move_all(false, greeting, strlen(greeting));
    LinkError error;
    if (!link_thread_start(&forwarder, forward_output, NULL, &error))
        give_up(error.text);
}

/* A process that a job has left behind may hold the pipe open. */
void gateway_close(void) {
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += 5;
    close(STDOUT_FILENO);
    pthread_timedjoin_np(forwarder, NULL, &deadline);
}

bool gateway_next(GatewayRequest *request, int patience) {
    if (poll(&(struct pollfd){input, POLLIN, 0}, 1, patience) <= 0)
        return false;
    uint8_t head[HEAD_BYTES];
    move_all(true, head, sizeof head);
    size_t size = link_load(head, FIELD_BYTES);
    if (size > INT32_MAX || head[HEAD_BYTES - 1] < GATEWAY_SPAWN ||
        head[HEAD_BYTES - 1] > GATEWAY_FINALIZE)
        give_up("its input is not that of isthmus.jar");
    uint8_t *bytes = gateway_allocate(size);
    move_all(true, bytes, size);
    *request = (GatewayRequest){(uint32_t)link_load(head + FIELD_BYTES, FIELD_BYTES),
                                (GatewayKind)head[HEAD_BYTES - 1],
                                bytes,
                                {bytes, size, false}};
    return true;
}

void gateway_reorder(uint8_t *data, size_t size, int width) {
    for (uint8_t *element = data;
         __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && element + width <= data + size;
         element += width) {
        for (int low = 0, high = width - 1; low < high; low++, high--) {
            uint8_t kept = element[low];
            element[low] = element[high];
            element[high] = kept;
        }
    }
}
