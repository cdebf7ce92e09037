/* The round trip is the least of a few. The rate is that of the longest message that was tried, and
 * messages grow until one takes a quarter of a second. */
#include "shim/launch/command/site/gauge.h"

#include <stdlib.h>

enum { TRIPS = 8, FIRST_BYTES = 1 << 16, MOST_BYTES = 1 << 24 };

static bool time_trip(LaunchSession *session, size_t size, LinkLimit limit, double *seconds,
                      LinkError *error) {
    LaunchControl *beacon = launch_network_beacon(session->network, error);
    LinkWriter body = {.bytes = launch_allocate(size, 1), .size = size};
    LinkTime start = link_now();
    bool is_sent = launch_control_send(beacon, session->beacon, LAUNCH_PING, &body);
    free(body.bytes);
    LaunchMessage answer;
    if (!is_sent || !launch_control_await(beacon, session->beacon, limit, &answer, error))
        return link_fail(error, "it gave no answer");
    *seconds = (double)(link_now() - start) / LINK_SECOND;
    return answer.kind == LAUNCH_PONG || link_fail(error, "it was lost while it was measured");
}

bool launch_gauge_route(LaunchSession *session, LinkLimit limit, LinkError *text) {
    double least = 1e9, seconds = 0;
    for (int trip = 0; trip < TRIPS; trip++) {
        if (!time_trip(session, 0, limit, &seconds, text))
            return false;
        least = seconds < least ? seconds : least;
    }
    size_t size = FIRST_BYTES / 2;
    do
        if (!time_trip(session, size *= 2, limit, &seconds, text))
            return false;
    while (size < MOST_BYTES && seconds < 0.25 + 2 * least);
    bool is_direct = session->site->values[SITE_PORT] && !session->fallback.text[0];
    link_fail(text, "%s: %.2f ms there and back, %.1f MB/s",
              is_direct ? "to its port" : "through ssh", least * 1e3, (double)size / seconds / 1e6);
    return true;
}
