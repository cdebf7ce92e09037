/* The messages between a launcher and its agent at another site. docs/site-protocol.md lists their
 * fields. */
#pragma once

#include "shim/launch/command/site/tunnel.h"

/* These numbers are on the wire. */
typedef enum TalkKind {
    TALK_HELLO = 1,
    TALK_READY = 2,
    TALK_REFUSED = 3,
    TALK_START = 4,
    TALK_STOP = 5,
    TALK_SIGNAL = 6,
    TALK_ENDED = 7,
    TALK_LEAVE = 8,
    TALK_CHECK = 9,
    TALK_FINDINGS = 10,
} TalkKind;

/* Sends a number and a text, which is all that most kinds hold. */
void talk(Tunnel *tunnel, TalkKind kind, uint32_t number, const char *text);
