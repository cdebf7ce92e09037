/* The secret that one user's processes share. Each purpose has a key of its own, derived from the
 * key file, and none of them reveals another. docs/security.md has the format. */
#pragma once

#include "shim/link/settings.h"

enum { LINK_KEY_BYTES = 32 };

typedef enum LinkKeyPurpose {
    LINK_KEY_LINK,   /* between endpoints */
    LINK_KEY_ROUTER, /* between a router and its clients, or another router */
    LINK_KEY_MARK,   /* no secret: it shows whether two sites have the same file */
} LinkKeyPurpose;

typedef struct LinkKey {
    uint8_t bytes[LINK_KEY_BYTES];
} LinkKey;

/* Names the purpose in the key's derivation, and in a handshake. */
const char *link_key_label(LinkKeyPurpose purpose);
/* Reads the settings' key file, and first makes it if it is missing from the default place. */
bool link_key_load(const LinkSettings *settings, LinkKeyPurpose purpose, LinkKey *key,
                   LinkError *error);
/* Makes a key file, and the folders above it, unless there is one. Racing callers all succeed. */
bool link_key_create(const char *path, LinkError *error);
/* The same with the text of another key file. */
bool link_key_install(const char *path, const char *text, LinkError *error);
/* For their owner alone. Failures show when the path is used. */
void link_make_folders_above(const char *path);
