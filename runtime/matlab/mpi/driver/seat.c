/* See seat.h. The holder sends one byte, which carries MPICH's socket. The driver sends mpirun's
 * process id, and later one byte as the release. The rest is read from the kernel. */
#include "runtime/matlab/mpi/driver/seat.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static const char launcher_socket[] = "PMI_FD";

typedef struct Greeting {
    char byte;
    struct iovec data;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    struct msghdr header;
} Greeting;

static void prepare_greeting(Greeting *greeting) {
    *greeting = (Greeting){.data = {&greeting->byte, 1},
                           .header = {.msg_iov = &greeting->data,
                                      .msg_iovlen = 1,
                                      .msg_control = greeting->control,
                                      .msg_controllen = sizeof greeting->control}};
}

/* 0 if the other end belongs to another user. */
static pid_t peer_of(int connection) {
    struct ucred peer;
    socklen_t size = sizeof peer;
    bool is_known = getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0;
    return is_known && peer.uid == geteuid() ? peer.pid : 0;
}

int mm_seat_listen(char address[MM_SEAT_ADDRESS_SIZE]) {
    /* Given no name, Linux picks a free one in the abstract namespace. */
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    socklen_t size = sizeof name;
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (listener < 0)
        return -1;
    if (bind(listener, (struct sockaddr *)&name, sizeof name.sun_family) != 0 ||
        listen(listener, 1) != 0 || getsockname(listener, (struct sockaddr *)&name, &size) != 0) {
        close(listener);
        return -1;
    }
    snprintf(address, MM_SEAT_ADDRESS_SIZE, "%.*s", MM_SEAT_ADDRESS_SIZE - 1, name.sun_path + 1);
    return listener;
}

int mm_seat_accept(int listener, pid_t launcher) {
    int connection = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    if (connection < 0 ||
        (peer_of(connection) && send(connection, &launcher, sizeof launcher, MSG_NOSIGNAL) > 0))
        return connection;
    close(connection);
    errno = EACCES;
    return -1;
}

static bool take_variables(pid_t holder) {
    char path[sizeof "/proc/2147483647/environ"];
    snprintf(path, sizeof path, "/proc/%d/environ", (int)holder);
    FILE *variables = fopen(path, "re");
    if (!variables)
        return false;
    char *entry = NULL;
    size_t capacity = 0;
    while (getdelim(&entry, &capacity, '\0', variables) > 0) {
        char *value = entry;
        const char *name = strsep(&value, "=");
        if (value)
            setenv(name, value, 1);
    }
    free(entry);
    return fclose(variables) == 0;
}

bool mm_seat_take(int connection) {
    Greeting greeting;
    prepare_greeting(&greeting);
    pid_t holder = peer_of(connection);
    errno = ECONNRESET;
    if (recvmsg(connection, &greeting.header, MSG_CMSG_CLOEXEC) != 1 || !take_variables(holder))
        return false;
    const struct cmsghdr *control = CMSG_FIRSTHDR(&greeting.header);
    if (control) {
        int descriptor;
        char number[sizeof "-2147483648"];
        memcpy(&descriptor, CMSG_DATA(control), sizeof descriptor);
        snprintf(number, sizeof number, "%d", descriptor);
        setenv(launcher_socket, number, 1);
    }
    cpu_set_t processors;
    if (sched_getaffinity(holder, sizeof processors, &processors) == 0)
        sched_setaffinity(0, sizeof processors, &processors);
    return true;
}

void mm_seat_release(int connection) {
    send(connection, "", 1, MSG_NOSIGNAL);
}

static bool greet(int connection) {
    Greeting greeting;
    prepare_greeting(&greeting);
    const char *number = getenv(launcher_socket);
    if (number) {
        int descriptor = (int)strtol(number, NULL, 10);
        struct cmsghdr *control = CMSG_FIRSTHDR(&greeting.header);
        *control = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof descriptor),
                                    .cmsg_level = SOL_SOCKET,
                                    .cmsg_type = SCM_RIGHTS};
        memcpy(CMSG_DATA(control), &descriptor, sizeof descriptor);
    } else {
        greeting.header.msg_controllen = 0;
    }
    return sendmsg(connection, &greeting.header, MSG_NOSIGNAL) == 1;
}

void mm_seat_hold(const char *address) {
    enum { GRACE_SECONDS = 3 };
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    size_t length = strnlen(address, MM_SEAT_ADDRESS_SIZE);
    memcpy(name.sun_path + 1, address, length);
    socklen_t size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + length);
    pid_t launcher = 0;
    int connection = socket(AF_UNIX, SOCK_STREAM, 0);
    if (connection < 0 || connect(connection, (struct sockaddr *)&name, size) != 0 ||
        !peer_of(connection) || !greet(connection) ||
        recv(connection, &launcher, sizeof launcher, MSG_WAITALL) != sizeof launcher) {
        fputs("error: rank 0 cannot reach the driver, which must run on the job's first host.\n",
              stderr);
        _Exit(EXIT_FAILURE);
    }
    char release;
    if (read(connection, &release, 1) == 1)
        _Exit(EXIT_SUCCESS);
    kill(launcher, SIGTERM);
    sleep(GRACE_SECONDS); /* were this to end first, mpirun would complain */
    _Exit(EXIT_FAILURE);
}
