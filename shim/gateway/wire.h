/* The gateway's side of its stream to a Java program. docs/java.md has the bytes. */
#pragma once

#include "shim/link/bytes.h"

/* These numbers are on the wire. */
typedef enum GatewayKind {
    GATEWAY_DONE = 1,
    GATEWAY_FAILED = 2,
    GATEWAY_OUTPUT = 3,
    GATEWAY_SPAWN = 4,
    GATEWAY_CONNECT = 5,
    GATEWAY_DISCONNECT = 6,
    GATEWAY_SEND = 7,
    GATEWAY_RECEIVE = 8,
    GATEWAY_PROBE = 9,
    GATEWAY_FINALIZE = 10,
} GatewayKind;

typedef struct GatewayRequest {
    uint32_t id;
    GatewayKind kind;
    uint8_t *bytes; /* the caller frees them */
    LinkReader body;
} GatewayRequest;

/* Takes over standard input and output. What is printed from then on, by us or by spawned jobs,
 * reaches the program as frames. */
void gateway_open(void);
/* Sends what is left of that output. */
void gateway_close(void);

/* Waits for that many milliseconds, or with -1 until one comes. If the program has gone, the
 * process ends, and so the jobs that it has spawned do. */
bool gateway_next(GatewayRequest *request, int patience);
/* The data follows the fields. */
void gateway_reply(uint32_t id, const int32_t *fields, int count, const void *data, size_t size);
void gateway_refuse(uint32_t id, const char *cause);

/* Between our byte order and the wire's, in either direction. */
void gateway_reorder(uint8_t *data, size_t size, int width);
/* Running out of memory ends the process. */
void *gateway_allocate(size_t size) __attribute__((returns_nonnull));
