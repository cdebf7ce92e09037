/* A variable that is empty counts as unset. Reading touches no file and no network. */
#include "shim/link/settings.h"

#include <locale.h>
#include <math.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define REALM_CHARACTERS "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-_"
#define SHORTEST_SECONDS 0.001
#define LONGEST_SECONDS 1e8 /* leaves room in a LinkTime for sums and small multiples */

const char *link_route_name(LinkRoute route) {
    static const char *const names[] = {"auto", "local", "tcp", "relay"};
    return names[route];
}

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool refuse(const char *name, const char *expected, LinkError *error) {
    return link_fail(error, "%s is '%.120s', but must be %s", name, variable(name), expected);
}

static bool read_route(LinkRoute *route, LinkError *error) {
    const char *value = variable("ISTHMUS_ROUTE");
    for (*route = LINK_ROUTE_AUTO; *route <= LINK_ROUTE_RELAY; (*route)++)
        if (!value || strcasecmp(value, link_route_name(*route)) == 0)
            return true;
    *route = LINK_ROUTE_AUTO;
    return refuse("ISTHMUS_ROUTE", "auto, local, tcp or relay", error);
}

static bool read_places(LinkSettings *settings, LinkError *error) {
    const char *value = variable("ISTHMUS_LISTEN");
    if (value && !link_place_parse(value, &settings->listen, &settings->last_port))
        return refuse("ISTHMUS_LISTEN", "HOST[:PORT[-LAST]], such as * or [::1]:7000-7099", error);
    value = variable("ISTHMUS_ADVERTISE");
    if (value && !link_place_parse(value, &settings->advertise, NULL))
        return refuse("ISTHMUS_ADVERTISE", "HOST[:PORT], with an IPv6 host in brackets", error);
    value = variable("ISTHMUS_ROUTER");
    if (value && (!link_place_parse(value, &settings->router, NULL) || settings->router.port == 0))
        return refuse("ISTHMUS_ROUTER", "HOST:PORT, with an IPv6 host in brackets", error);
    return true;
}

static bool read_realm(char realm[LINK_REALM_BYTES], LinkError *error) {
    const char *value = variable("ISTHMUS_REALM");
    if (!value)
        return true;
    if (strlen(value) >= LINK_REALM_BYTES || value[strspn(value, REALM_CHARACTERS)])
        return refuse("ISTHMUS_REALM", "at most 32 letters, digits, '.', '-' or '_'", error);
    memcpy(realm, value, strlen(value) + 1);
    return true;
}

double link_number_parse(const char *text) {
    /* The program's own locale may want a decimal comma. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return NAN;
    char *end;
    double number = strtod_l(text, &end, plain);
    freelocale(plain);
    return *end || end == text ? NAN : number;
}

static bool read_seconds(const char *name, LinkTime *time, LinkError *error) {
    const char *value = variable(name);
    if (!value)
        return true;
    double seconds = link_number_parse(value);
    if (!(seconds >= SHORTEST_SECONDS && seconds <= LONGEST_SECONDS))
        return refuse(name, "a number of seconds from 0.001 to 1e8, such as 30 or 2.5", error);
    *time = (LinkTime)(seconds * 1e6 + 0.5) * LINK_MICROSECOND;
    return true;
}

static bool join(char path[LINK_PATH_BYTES], const char *folder, const char *file) {
    bool fits = snprintf(path, LINK_PATH_BYTES, "%s/%s", folder, file) < LINK_PATH_BYTES;
    if (!fits)
        path[0] = 0;
    return fits;
}

void link_configuration_path(char path[LINK_PATH_BYTES], const char *name) {
    char tail[64];
    snprintf(tail, sizeof tail, ".config/isthmus/%s", name);
    const char *config = variable("XDG_CONFIG_HOME");
    if (config && config[0] == '/') {
        join(path, config, strchr(tail, '/') + 1);
        return;
    }
    const char *home = variable("HOME");
    struct passwd entry, *found = NULL;
    char strings[LINK_PATH_BYTES];
    if (!home && getpwuid_r(geteuid(), &entry, strings, sizeof strings, &found) == 0 && found)
        home = found->pw_dir;
    if (home)
        join(path, home, tail);
}

static bool read_key_file(LinkSettings *settings, LinkError *error) {
    link_configuration_path(settings->key_file, "key");
    const char *value = variable("ISTHMUS_KEY_FILE");
    if (!value || strcmp(value, settings->key_file) == 0)
        return true;
    settings->key_file_named = true;
    /* The key is read at first need, and by then the program may have changed its folder. */
    char folder[LINK_PATH_BYTES] = "";
    if (value[0] != '/' && !getcwd(folder, sizeof folder))
        return refuse("ISTHMUS_KEY_FILE", "absolute, since the working folder is gone", error);
    return join(settings->key_file, folder, value + (value[0] == '/')) ||
           refuse("ISTHMUS_KEY_FILE", "a shorter path", error);
}

bool link_settings_read(LinkSettings *settings, LinkError *error) {
    *settings = (LinkSettings){.timeout = 30 * LINK_SECOND, .connect_timeout = 300 * LINK_SECOND};
    return read_route(&settings->route, error) && read_places(settings, error) &&
           read_key_file(settings, error) && read_realm(settings->realm, error) &&
           read_seconds("ISTHMUS_TIMEOUT", &settings->timeout, error) &&
           read_seconds("ISTHMUS_CONNECT_TIMEOUT", &settings->connect_timeout, error);
}
