#include "shim/launch/command/hosts.h"

#include <pwd.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"

bool launch_is_name(const char *text) {
    return *text && *text != '-' && !text[strspn(text, NAME_CHARACTERS "@:")];
}

bool launch_is_host_list(const char *text) {
    return !text[strspn(text, NAME_CHARACTERS ":,")] && !strchr("-:,", text[0]) &&
           !strstr(text, ",-");
}

bool launch_is_this_host(const char *host) {
    char name[256] = "";
    gethostname(name, sizeof name - 1);
    if (strcasecmp(host, name) == 0)
        return true;
    name[strcspn(name, ".")] = '\0';
    return strcasecmp(host, name) == 0 || strcasecmp(host, "localhost") == 0 ||
           strcmp(host, "127.0.0.1") == 0 || strcmp(host, "::1") == 0;
}

bool launch_is_this_user(const char *name) {
    const struct passwd *user = getpwnam(name);
    return user && user->pw_uid == geteuid();
}
