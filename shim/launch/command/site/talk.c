#include "shim/launch/command/site/talk.h"

#include <stdlib.h>

void talk(Tunnel *tunnel, TalkKind kind, uint32_t number, const char *text) {
    LinkWriter body = {0};
    link_put(&body, 4, number);
    link_put_text(&body, text);
    tunnel_send(tunnel, kind, &body);
    free(body.bytes);
}
