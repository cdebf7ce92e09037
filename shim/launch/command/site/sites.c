/* Each value is judged as it is read, so that a mistake names its line even if no job uses it. */
#include "shim/launch/command/site/sites.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "shim/launch/command/hosts.h"
#include "shim/launch/command/text_file.h"
#include "shim/link/settings.h"

typedef enum Form { TEXT, COMMAND, NAME, HOST, HOST_LIST, COUNT, PORT, MPI, VARIABLE, CHOICE } Form;

static const struct {
    const char *name;
    Form form;
} keys[SITE_KEYS] = {
    [BATCH_QUEUE] = {"queue", TEXT},        [BATCH_PARTITION] = {"part", TEXT},
    [BATCH_NODES] = {"node", COUNT},        [BATCH_OPTIONS] = {"sbatch", COMMAND},
    [BATCH_SUBMIT] = {"submit", COMMAND},   [BATCH_STATUS] = {"status", COMMAND},
    [BATCH_CANCEL] = {"cancel", COMMAND},   [BATCH_CHECK] = {"check", COMMAND},
    [BATCH_SPOOL] = {"spool", TEXT},        [SITE_HOST] = {"host", NAME},
    [SITE_USER] = {"user", NAME},           [SITE_SSH] = {"ssh", COMMAND},
    [SITE_SETUP] = {"setup", COMMAND},      [SITE_COMMAND] = {"isthmus", TEXT},
    [SITE_GATEWAY] = {"gateway", HOST},     [SITE_ADDRESS] = {"address", HOST},
    [SITE_PORT] = {"port", PORT},           [SITE_MPI] = {"mpi", MPI},
    [SITE_ENVIRONMENT] = {"env", VARIABLE}, [SITE_FOLDER] = {"wdir", TEXT},
    [SITE_SEARCH] = {"path", TEXT},         [SITE_HOSTS] = {"hosts", HOST_LIST},
    [SITE_HOST_FILE] = {"hostfile", TEXT},  [SITE_MPIRUN] = {"mpirun", COMMAND},
    [SITE_BATCH] = {"batch", CHOICE},
};

static const char *const synonyms[][2] = {
    {"nqsq", "queue"}, {"partition", "part"}, {"nodes", "node"}};

typedef struct Reading {
    LaunchSites *sites;
    LaunchSite *site; /* NULL before the first */
} Reading;

static int key_named(const char *name) {
    for (size_t i = 0; i < sizeof synonyms / sizeof *synonyms; i++)
        if (strcasecmp(name, synonyms[i][0]) == 0)
            name = synonyms[i][1];
    int key = 0;
    while (key < SITE_KEYS && strcasecmp(name, keys[key].name) != 0)
        key++;
    return key;
}

/* Returns what the value should be, or NULL if it is. */
static const char *judge(Form form, const char *value) {
    int number;
    switch (form) {
    case NAME: return launch_is_name(value) ? NULL : "one name";
    case HOST: return link_host_valid(value) ? NULL : "a host's name or address, with no port";
    case HOST_LIST: return launch_is_host_list(value) ? NULL : "a list like a:4,b:4";
    case COUNT: return launch_parse_ranks(value, &number) ? NULL : "a positive whole number";
    case PORT:
        return launch_parse_ranks(value, &number) && number <= UINT16_MAX ? NULL
                                                                          : "from 1 to 65535";
    case MPI: return launch_mpi_named(value) ? NULL : "openmpi or mpich";
    case VARIABLE: return launch_is_variable(value) ? NULL : "NAME=VALUE";
    case CHOICE:
        return strcasecmp(value, "yes") == 0 || strcasecmp(value, "no") == 0 ? NULL : "yes or no";
    default: return NULL;
    }
}

/* A command goes to a shell, which knows what quotes and '#' mean. */
static bool check_plain(char **value, Form form, LinkError *error) {
    size_t length = strlen(*value);
    if (form == COMMAND || form == VARIABLE)
        return true;
    if (length > 2 && strchr("'\"", **value) && (*value)[length - 1] == **value) {
        (*value)[length - 1] = '\0';
        ++*value;
        return true;
    }
    return (!strstr(*value, " #") && !strstr(*value, "\t#")) ||
           link_fail(error, "a remark needs a line of its own; a value with ' #' needs quotes");
}

static bool set_value(Reading *reading, int key, char *value, int number, LinkError *error) {
    LaunchSite *site = reading->site;
    const char *name = keys[key].name, *old = site->values[key];
    if (!*value)
        return link_fail(error, "%s has no value", name);
    if (!check_plain(&value, keys[key].form, error))
        return false;
    const char *wanted = judge(keys[key].form, value);
    if (wanted)
        return link_fail(error, "%s must be %s, not '%s'", name, wanted, value);
    if (site == reading->sites->first && key >= SITE_HOST && key <= SITE_COMMAND)
        return link_fail(error, "[local] is this host, and so has no %s", name);
    bool adds = old && (key == SITE_SETUP || key == SITE_ENVIRONMENT);
    if (old && !adds && strcmp(old, value) != 0)
        return link_fail(error, "%s has another value on line %d", name, site->lines[key]);
    site->values[key] =
        adds ? launch_add_format(&reading->sites->texts, "%s\n%s", old, value) : value;
    site->lines[key] = number;
    return true;
}

static LaunchSite *site_named(const LaunchSites *sites, const char *name) {
    LaunchSite *site = sites->first;
    while (site && strcasecmp(site->name, name) != 0)
        site = site->next;
    return site;
}

static LaunchSite *add_site(LaunchSites *sites, const char *name) {
    LaunchSite **end = &sites->first;
    while (*end)
        end = &(*end)->next;
    *end = launch_allocate(1, sizeof **end);
    (*end)->name = name;
    return *end;
}

static bool begin_site(Reading *reading, char *line, int number, LinkError *error) {
    size_t length = strlen(line);
    if (line[length - 1] != ']')
        return link_fail(error, "expected '[name]' alone on the line, not '%s'", line);
    line[length - 1] = '\0';
    const char *name = launch_trim(line + 1);
    if (!launch_is_name(name) || strpbrk(name, ":@"))
        return link_fail(error, "a site's name has letters, digits, '.', '_' and '-', unlike '%s'",
                         name);
    LaunchSite *site = site_named(reading->sites, name);
    if (site && site->line)
        return link_fail(error, "the site '%s' began on line %d already", name, site->line);
    reading->site = site ? site : add_site(reading->sites, name);
    reading->site->line = number;
    return true;
}

static bool read_line(void *context, char *line, int number, LinkError *error) {
    Reading *reading = context;
    char *name, *value;
    if (*line == '[')
        return begin_site(reading, line, number, error);
    if (!launch_split_line(line, ":=", &name, &value, error))
        return false;
    if (!reading->site && strcasecmp(name, "version") == 0)
        return strcmp(value, "1") == 0 ||
               link_fail(error, "this Isthmus reads version 1 of the file, not '%s'", value);
    if (!reading->site)
        return link_fail(error, "%s comes before any '[name]' of a site", name);
    int key = key_named(name);
    return key < SITE_KEYS ? set_value(reading, key, value, number, error)
                           : link_fail(error, "a site has no key '%s'", name);
}

static bool check_site(const LaunchSites *sites, const LaunchSite *site, LinkError *error) {
    const char *const *values = site->values, *problem = NULL;
    if (site != sites->first && !values[SITE_HOST])
        problem = "needs a host";
    else if (values[SITE_ADDRESS] && !values[SITE_PORT])
        problem = "has an address, and so needs a port";
    else if (values[BATCH_SUBMIT] && values[BATCH_OPTIONS])
        problem = "has its own submit, which must hold what sbatch does";
    return !problem || link_fail(error, "%s:%d: the site '%s' %s", sites->path, site->line,
                                 site->name, problem);
}

bool launch_read_sites(LaunchSites *sites, LinkError *error) {
    if (sites->is_read)
        return true;
    launch_sites_free(sites);
    add_site(sites, LAUNCH_LOCAL_SITE);
    char usual[LINK_PATH_BYTES] = "";
    link_configuration_path(usual, "sites");
    const char *named = getenv(LAUNCH_SITES_VARIABLE);
    bool is_named = named && *named;
    sites->path = launch_add(&sites->texts, is_named ? named : usual);
    if ((is_named || access(usual, F_OK) == 0 || errno == EACCES) &&
        !launch_read_lines(sites->path, sites->path, &sites->texts, read_line,
                           &(Reading){sites, NULL}, error))
        return false;
    for (const LaunchSite *site = sites->first; site; site = site->next)
        if (!check_site(sites, site, error))
            return false;
    return sites->is_read = true;
}

void launch_name_sites_file(const char *path) {
    char *absolute = realpath(path, NULL);
    setenv(LAUNCH_SITES_VARIABLE, absolute ? absolute : path, 1);
    free(absolute);
}

void launch_sites_free(LaunchSites *sites) {
    for (LaunchSite *site; (site = sites->first); free(site))
        sites->first = site->next;
    launch_words_free(&sites->texts);
    sites->is_read = false;
}

const LaunchSite *launch_find_site(const LaunchSites *sites, const char *name) {
    const LaunchSite *named = site_named(sites, name);
    for (const LaunchSite *site = sites->first; !named && site; site = site->next)
        if (site->line && site->values[SITE_HOST] && strcasecmp(site->values[SITE_HOST], name) == 0)
            return site;
    return named;
}

const LaunchSite *launch_need_site(const LaunchSites *sites, const char *name, LinkError *error) {
    const LaunchSite *found = launch_find_site(sites, name);
    if (found || launch_is_this_host(name))
        return found ? found : sites->first;
    if (access(sites->path, F_OK) != 0) {
        link_fail(error, "there is no site '%s', since there is no file %s", name, sites->path);
        return NULL;
    }
    link_fail(error, "%s has no site '%s', only " LAUNCH_LOCAL_SITE, sites->path, name);
    for (const LaunchSite *site = sites->first->next; site && site->line; site = site->next)
        link_fail(error, "%s, %s", error->text, site->name);
    return NULL;
}

const LaunchSite *launch_site_for_user(LaunchSites *sites, const LaunchSite *model,
                                       const char *host, const char *user) {
    const char *name = launch_add_format(&sites->texts, "%s@%s", user, model ? model->name : host);
    LaunchSite *site = site_named(sites, name);
    if (site)
        return site;
    site = add_site(sites, name);
    if (model)
        memcpy(site->values, model->values, sizeof site->values);
    else
        site->values[SITE_HOST] = launch_add(&sites->texts, host);
    site->values[SITE_USER] = launch_add(&sites->texts, user);
    return site;
}
