/* Peers: their references, their state as the owner sees it, and their end. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "shim/link/endpoint/endpoint.h"

#define LAST_WORDS_TIME (2 * LINK_SECOND)

LinkPeer *link_peer_with_id(LinkEndpoint *endpoint, LinkId id) {
    LinkPeer *peer = LINK_ITEM(link_table_find(&endpoint->peers_by_id, id), LinkPeer, entry);
    if (peer || !(peer = calloc(1, sizeof *peer)))
        return peer;
    peer->endpoint = endpoint;
    peer->address.id = id;
    peer->format = link_native_format();
    snprintf(peer->title, sizeof peer->title, "endpoint %016" PRIx64, id);
    link_table_add(&endpoint->peers_by_id, &peer->entry, id);
    link_list_append(&endpoint->peers, &peer->node);
    link_peer_unsettle(peer);
    return peer;
}

void link_peer_free(LinkPeer *peer) {
    link_arrivals_free(peer);
    link_table_remove(&peer->endpoint->peers_by_id, &peer->entry);
    link_list_remove(&peer->node);
    link_list_remove(&peer->unsettled);
    free(peer);
}

void link_peer_unsettle(LinkPeer *peer) {
    link_list_append(&peer->endpoint->unsettled, &peer->unsettled);
}

LinkPeer *link_peer(LinkEndpoint *endpoint, const LinkAddress *address) {
    LinkPeer *peer = link_peer_with_id(endpoint, address->id);
    if (!peer)
        return NULL;
    /* An address of a bare id must not wipe out the places that we know. */
    if (link_has_place(address))
        peer->address = *address;
    link_peer_retain(peer);
    return peer;
}

void link_peer_retain(LinkPeer *peer) {
    peer->references++;
}

void link_peer_release(LinkPeer *peer) {
    if (--peer->references == 0)
        link_peer_unsettle(peer);
}

void link_peer_connect(LinkPeer *peer) {
    peer->wanted = true;
    if (!peer->active)
        link_peer_unsettle(peer);
}

void link_peer_call(LinkPeer *peer) {
    if (link_peer_state(peer) == LINK_PEER_IDLE)
        peer->is_unaware = true;
    link_peer_connect(peer);
}

void link_peer_share_fate(LinkPeer *peer, const LinkPeer *other) {
    if (!peer->active || peer->doom || link_peer_state(other) != LINK_PEER_LOST || !other->session)
        return;
    link_fail(&peer->cause, "it cannot go on without %s", other->title);
    peer->doom = link_now() + LAST_WORDS_TIME;
}

LinkPeerState link_peer_state(const LinkPeer *peer) {
    if (peer->gone)
        return peer->ended ? LINK_PEER_ENDED : LINK_PEER_LOST;
    if (peer->active)
        return LINK_PEER_CONNECTED;
    return peer->wanted ? LINK_PEER_CONNECTING : LINK_PEER_IDLE;
}

const LinkAddress *link_peer_address(const LinkPeer *peer) {
    return &peer->address;
}

const LinkFormat *link_peer_format(const LinkPeer *peer) {
    return &peer->format;
}

const char *link_peer_cause(const LinkPeer *peer) {
    if (link_is_inherited(peer->endpoint))
        return "a forked child cannot use the links of its parent";
    return peer->gone ? peer->cause.text : "";
}

static void depart(LinkPeer *peer) {
    LinkEndpoint *endpoint = peer->endpoint;
    peer->gone = true;
    if (peer->active)
        link_channel_close(peer->active);
    while (peer->candidates.first)
        link_channel_close(LINK_ITEM(peer->candidates.first, LinkChannel, candidate));
    link_arrivals_fail(peer);
    link_sends_fail(peer);
    link_peer_unsettle(peer);
    endpoint->moves++;
    if (endpoint->handlers.gone && !endpoint->closing)
        endpoint->handlers.gone(endpoint->handlers.context, peer);
}

void link_peer_end(LinkPeer *peer) {
    link_fail(&peer->cause, "the link to %s has ended: %s", peer->title,
              peer->endpoint->closing ? "this process is closing its links"
                                      : "that process has finished with its links");
    peer->ended = true;
    depart(peer);
}

void link_peer_lose(LinkPeer *peer, const char *reason) {
    link_fail(&peer->cause, "%s %s: %s", peer->active ? "lost" : "cannot reach", peer->title,
              reason);
    /* A peer that was only being watched may simply have finished before we called. */
    if ((peer->active || peer->sends > 0) && !peer->endpoint->keeps_quiet)
        link_warn("%s", peer->cause.text);
    depart(peer);
}
