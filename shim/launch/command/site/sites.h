/* The sites file, which docs/sites.md describes. */
#pragma once

#include "shim/launch/command/plan.h"

#define LAUNCH_SITES_VARIABLE "ISTHMUS_SITES"
#define LAUNCH_LOCAL_SITE "local"

/* The keys about batch jobs come first, with the numbers that a plan has for them. */
typedef enum LaunchSiteKey {
    SITE_HOST = BATCH_KEYS,
    SITE_USER,
    SITE_SSH,
    SITE_SETUP,
    SITE_COMMAND,
    SITE_GATEWAY,
    SITE_ADDRESS,
    SITE_PORT,
    SITE_MPI,
    SITE_ENVIRONMENT,
    SITE_FOLDER,
    SITE_SEARCH,
    SITE_HOSTS,
    SITE_HOST_FILE,
    SITE_MPIRUN,
    SITE_BATCH,
    SITE_KEYS,
} LaunchSiteKey;

typedef struct LaunchSite {
    const char *name;
    /* NULL where none is given. The values of a key that may be repeated are lines. */
    const char *values[SITE_KEYS];
    int lines[SITE_KEYS], line;
    struct LaunchSite *next;
} LaunchSite;

/* Zeroed, it has not been read. */
typedef struct LaunchSites {
    const char *path;
    bool is_read;
    LaunchSite *first; /* [local], whether or not the file has it */
    LaunchWords texts;
} LaunchSites;

/* Reads the file that ISTHMUS_SITES names, or the usual one if it exists, unless it has been read.
 */
bool launch_read_sites(LaunchSites *sites, LinkError *error);
/* Sets ISTHMUS_SITES, so that the launchers of spawning ranks read that file too. */
void launch_name_sites_file(const char *path);
void launch_sites_free(LaunchSites *sites);

/* By its name, or else by its host. NULL if there is none. */
const LaunchSite *launch_find_site(const LaunchSites *sites, const char *name);
/* The same, with an error that lists the sites. */
const LaunchSite *launch_need_site(const LaunchSites *sites, const char *name, LinkError *error);
/* A site like `model`, or else one with only this host, where `user` logs in. */
const LaunchSite *launch_site_for_user(LaunchSites *sites, const LaunchSite *model,
                                       const char *host, const char *user);

static inline bool launch_site_is_remote(const LaunchSite *site) {
    return site && site->values[SITE_HOST];
}
