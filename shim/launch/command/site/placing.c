#include "shim/launch/command/site/placing.h"

#include <string.h>
#include <strings.h>

#include "shim/launch/command/hosts.h"

void launch_add_site_variables(LaunchWords *variables, const LaunchSite *site) {
    LaunchWords own = {0};
    launch_add_split(&own, site->values[SITE_ENVIRONMENT], "\n");
    launch_set_variables(&own, variables);
    launch_words_free(variables);
    *variables = own;
}

static void supply(const char **place, const char *value) {
    if (!*place)
        *place = value;
}

static void apply(LaunchPlan *plan, const LaunchSite *site) {
    const char *const *values = site->values;
    plan->site = site->name;
    if (values[SITE_FOLDER])
        plan->folder = launch_site_is_remote(site)
                           ? values[SITE_FOLDER]
                           : launch_resolve(plan, plan->folder, values[SITE_FOLDER]);
    plan->may_lack_folder = launch_site_is_remote(site) && !values[SITE_FOLDER];
    if (values[SITE_MPI])
        plan->usual_mpi = launch_mpi_named(values[SITE_MPI]);
    bool has_hosts = plan->host_file;
    for (int i = 0; i < plan->part_count; i++)
        has_hosts |= plan->parts[i].hosts != NULL;
    for (int i = 0; i < plan->part_count; i++) {
        supply(&plan->parts[i].search, values[SITE_SEARCH]);
        supply(&plan->parts[i].hosts, has_hosts ? NULL : values[SITE_HOSTS]);
    }
    supply(&plan->host_file, has_hosts ? NULL : values[SITE_HOST_FILE]);
    launch_add_split(&plan->options, values[SITE_MPIRUN], " \t");
    launch_add_site_variables(&plan->variables, site);
    plan->is_batch |= values[SITE_BATCH] ? strcasecmp(values[SITE_BATCH], "yes") == 0
                                         : values[BATCH_QUEUE] || values[BATCH_PARTITION] ||
                                               values[BATCH_SUBMIT] || values[BATCH_OPTIONS];
}

/* The two name the same thing in Slurm, so a job that gives either takes neither from the site. */
static void supply_batch(LaunchPlan *plan, const LaunchSite *site) {
    bool has_queue = plan->batch[BATCH_QUEUE] || plan->batch[BATCH_PARTITION];
    for (LaunchBatchKey key = 0; key < BATCH_KEYS; key++)
        if (!has_queue || (key != BATCH_QUEUE && key != BATCH_PARTITION))
            supply(&plan->batch[key], site->values[key]);
}

/* A host that is a site's means that site, and so does any host where another user logs in. */
static bool find(LaunchPlan *plan, LaunchSites *sites, const LaunchSite **site, LinkError *error) {
    const char *host = plan->parts[0].hosts;
    if (plan->site && !(*site = launch_need_site(sites, plan->site, error)))
        return false;
    if (!plan->site && host)
        *site = launch_find_site(sites, host);
    const char *usual = *site ? (*site)->values[SITE_USER] : NULL;
    bool is_usual =
        !plan->user || (usual ? strcmp(usual, plan->user) == 0
                              : !launch_site_is_remote(*site) && launch_is_this_user(plan->user));
    if (!is_usual && !*site && host && strpbrk(host, ",:"))
        return link_fail(error, "the user '%s' can log in at one host, not at '%s'", plan->user,
                         host);
    if (!is_usual)
        *site = launch_site_for_user(sites, launch_site_is_remote(*site) ? *site : NULL,
                                     host ? host : "localhost", plan->user);
    for (int i = 0; i < plan->part_count && !plan->site; i++) {
        const char *own = plan->parts[i].hosts;
        if ((own && host ? strcasecmp(own, host) != 0 : own != host) &&
            (*site || (own && launch_find_site(sites, own))))
            return link_fail(error, "the programs of one job must run at one site");
        if (*site)
            plan->parts[i].hosts = NULL;
    }
    return true;
}

bool launch_place(LaunchPlan *plan, LaunchSites *sites, const LaunchSite **site, LinkError *error) {
    *site = NULL;
    bool may_be_elsewhere = plan->site || plan->user || plan->is_batch || plan->host_file;
    for (int i = 0; i < plan->part_count; i++)
        may_be_elsewhere |= plan->parts[i].hosts != NULL;
    if (!may_be_elsewhere)
        return true;
    if (!launch_read_sites(sites, error) || !find(plan, sites, site, error))
        return false;
    if (*site)
        apply(plan, *site);
    supply_batch(plan, *site ? *site : sites->first);
    return true;
}
