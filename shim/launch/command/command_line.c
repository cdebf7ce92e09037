#include "shim/launch/command/command_line.h"

#include <stdlib.h>
#include <string.h>

#include "shim/launch/command/hosts.h"
#include "shim/launch/command/plan_record.h"

const char launch_run_usage[] =
    "Usage: isthmus run [options] PROGRAM [arguments] [: [options] PROGRAM [arguments]]...\n\n"
    "Runs an MPI program under its own mpirun, with the shim loaded, and waits for it and for\n"
    "every job that it spawns. Jobs that are parted by ':' have one MPI_COMM_WORLD, and each has\n"
    "its own options. The exit status is that of the first job to fail.\n\n"
    "  -np N, -n N          the number of ranks (default 1)\n"
    "  --site NAME          run it at this site of the sites file\n"
    "  --queue NAME         submit it to this batch queue\n"
    "  --nodes N            submit it, for this many nodes\n"
    "  --wdir FOLDER        its current directory\n"
    "  --env NAME[=VALUE]   a variable for its ranks; with no value, the one it has here\n"
    "  --mpi openmpi|mpich  the MPI of a script or interpreter (default openmpi)\n"
    "  --host LIST          the hosts, as mpirun takes them, or sites: a:4,b:4\n"
    "  --hostfile FILE      hosts from a file, in the form that this MPI reads\n"
    "  --mpirun WORDS       more options for mpirun, split at spaces: --mpirun '--map-by node'\n"
    "  --mpirun-word WORD   one more, which may hold spaces\n"
    "  --sites FILE         the sites file, for all jobs (default: isthmus/sites in ~/.config)\n"
    "  --help               show this text\n";

typedef enum Option {
    OPTION_RANKS,
    OPTION_MPI,
    OPTION_HOSTS,
    OPTION_HOST_FILE,
    OPTION_WORDS,
    OPTION_WORD,
    OPTION_SITE,
    OPTION_SITES,
    OPTION_QUEUE,
    OPTION_NODES,
    OPTION_FOLDER,
    OPTION_VARIABLE,
} Option;

static const struct {
    const char *name;
    Option option;
} options[] = {
    {"-np", OPTION_RANKS},      {"-n", OPTION_RANKS},           {"--np", OPTION_RANKS},
    {"--mpi", OPTION_MPI},      {"--host", OPTION_HOSTS},       {"--hostfile", OPTION_HOST_FILE},
    {"--mpirun", OPTION_WORDS}, {"--mpirun-word", OPTION_WORD}, {"--site", OPTION_SITE},
    {"--sites", OPTION_SITES},  {"--queue", OPTION_QUEUE},      {"--nodes", OPTION_NODES},
    {"--wdir", OPTION_FOLDER},  {"--env", OPTION_VARIABLE},
};

static bool add_variable(LaunchPlan *plan, const char *text, LinkError *error) {
    const char *entry = strchr(text, '=') || !getenv(text)
                            ? text
                            : launch_add_format(&plan->texts, "%s=%s", text, getenv(text));
    if (!launch_is_variable(entry))
        return link_fail(
            error, "--env takes NAME=VALUE or the name of a variable that is set, not '%s'", text);
    launch_set_variable(&plan->variables, entry);
    return true;
}

static bool apply(LaunchPlan *plan, Option option, const char *value, LinkError *error) {
    plan->is_batch |= option == OPTION_QUEUE || option == OPTION_NODES;
    switch (option) {
    case OPTION_RANKS:
        return launch_parse_ranks(value, &plan->parts->ranks) ||
               link_fail(error, "the number of ranks must be a positive whole number, not '%s'",
                         value);
    case OPTION_NODES:
        plan->batch[BATCH_NODES] = value;
        return launch_parse_ranks(value, &(int){0}) ||
               link_fail(error, "the number of nodes must be a positive whole number, not '%s'",
                         value);
    case OPTION_MPI:
        plan->mpi = launch_mpi_named(value);
        return plan->mpi || link_fail(error, "--mpi takes openmpi or mpich, not '%s'", value);
    case OPTION_VARIABLE: return add_variable(plan, value, error);
    case OPTION_HOSTS: plan->parts->hosts = value; break;
    case OPTION_HOST_FILE: plan->host_file = value; break;
    case OPTION_WORDS: launch_add_split(&plan->options, value, " \t\n"); break;
    case OPTION_WORD: launch_add(&plan->options, value); break;
    case OPTION_SITE: plan->site = value; break;
    case OPTION_SITES: launch_name_sites_file(value); break;
    case OPTION_QUEUE: plan->batch[BATCH_QUEUE] = value; break;
    case OPTION_FOLDER: plan->parts->folder = value; break;
    }
    return true;
}

/* Takes NAME VALUE or NAME=VALUE. Returns how many words that was, or 0 for a mistake. */
static int read_option(LaunchPlan *plan, char **words, LinkError *error) {
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        const char *value = launch_value_of(words[0], options[i].name);
        if (value)
            return apply(plan, options[i].option, value, error) ? 1 : 0;
        if (strcmp(words[0], options[i].name) != 0)
            continue;
        if (!words[1])
            return link_fail(error, "%s needs a value", words[0]);
        return apply(plan, options[i].option, words[1], error) ? 2 : 0;
    }
    return link_fail(error, "unknown option '%s'; those for mpirun go after --mpirun", words[0]);
}

static bool is_colon(const char *word) {
    return strcmp(word, ":") == 0;
}

/* Leaves `*words` at the colon or the end. */
static bool read_job(LaunchPlan *plan, char ***words, bool *wants_help, LinkError *error) {
    char **next = *words;
    for (int taken; *next && **next == '-'; next += taken) {
        if (strcmp(*next, "--") == 0) {
            next++;
            break;
        }
        *wants_help = strcmp(*next, "--help") == 0 || strcmp(*next, "-h") == 0;
        if (*wants_help)
            return true;
        taken = read_option(plan, next, error);
        if (!taken)
            return false;
    }
    for (size_t i = 0; i < plan->options.count; i++)
        if (is_colon(plan->options.items[i]))
            return link_fail(error, "a lone ':' parts jobs, and is not for mpirun");
    if (!*next || is_colon(*next))
        return link_fail(error, "no program is given");
    plan->parts->command = *next;
    while (*++next && !is_colon(*next))
        launch_add(&plan->parts->arguments, *next);
    *words = next;
    return true;
}

static LaunchPlan *add_plan(LaunchPlans *plans) {
    LaunchPlan *items = launch_allocate((size_t)plans->count + 1, sizeof *items);
    if (plans->items)
        memcpy(items, plans->items, (size_t)plans->count * sizeof *items);
    free(plans->items);
    plans->items = items;
    return &items[plans->count++];
}

bool launch_read_command_line(LaunchPlans *plans, char **words, bool *wants_help,
                              LinkError *error) {
    do {
        LaunchPlan *plan = add_plan(plans);
        *plan = (LaunchPlan){.parts = launch_allocate(1, sizeof *plan->parts), .part_count = 1};
        if (!read_job(plan, &words, wants_help, error))
            return false;
    } while (!*wants_help && *words++);
    return true;
}

static LaunchPlan *add_copy(LaunchPlans *plans, const LaunchPlan *model) {
    LaunchPlan *copy = add_plan(plans);
    LinkWriter record = {0};
    launch_put_plan(&record, model);
    launch_get_plan(&(LinkReader){record.bytes, record.size, record.failed}, copy, NULL);
    free(record.bytes);
    return copy;
}

static const char *name_of(LaunchPlan *plan, const char *entry) {
    return launch_add_format(&plan->texts, "%.*s", (int)strcspn(entry, ":"), entry);
}

static const LaunchSite *site_of(LaunchPlan *plan, const LaunchSites *sites, const char *entry) {
    return launch_find_site(sites, name_of(plan, entry));
}

/* Each entry's count is its ranks, and not only its room for them. */
static bool split(LaunchPlans *jobs, LaunchPlan *whole, const LaunchWords *entries,
                  const LaunchSites *sites, LinkError *error) {
    int given = whole->parts->ranks, total = 0;
    LaunchPlan *job = NULL;
    whole->parts->ranks = 1;
    for (size_t i = 0; i < entries->count; i++) {
        const char *entry = entries->items[i], *colon = strchr(entry, ':');
        const LaunchSite *site = site_of(whole, sites, entry);
        int ranks = entries->count == 1 && given ? given : 1;
        if ((colon && !launch_parse_ranks(colon + 1, &ranks)) ||
            __builtin_add_overflow(total, ranks, &total))
            return link_fail(error, "'%s' has no fit count of ranks", entry);
        if (site || !job || job->site) {
            job = add_copy(jobs, whole);
            job->site = site ? site->name : NULL;
            job->parts->hosts = NULL;
            job->parts->ranks = 0;
        }
        job->parts->ranks += ranks;
        const char *before = job->parts->hosts;
        bool is_alone =
            !before && (i + 1 == entries->count || site_of(whole, sites, entries->items[i + 1]));
        if (is_alone && launch_is_this_host(name_of(whole, entry))) /* this needs no name server */
            entry = launch_add_format(&job->texts, "localhost:%d", ranks);
        if (!site)
            job->parts->hosts = launch_add_format(&job->texts, "%s%s%s", before ? before : "",
                                                  before ? "," : "", entry);
    }
    return !given || given == total ||
           link_fail(
               error,
               "hosts that name a site must have counts that add up to -np, which is %d, not %d",
               given, total);
}

bool launch_split_by_site(LaunchPlans *plans, LaunchSites *sites, LinkError *error) {
    LaunchPlans jobs = {0};
    bool is_well = true;
    for (LaunchPlan *plan = plans->items; is_well && plan < plans->items + plans->count; plan++) {
        LaunchWords entries = {0};
        launch_add_split(&entries, plan->site ? NULL : plan->parts->hosts, ",");
        is_well = entries.count == 0 || launch_read_sites(sites, error);
        bool names_site = false;
        for (size_t i = 0; is_well && i < entries.count; i++)
            names_site |= site_of(plan, sites, entries.items[i]) != NULL;
        if (names_site) {
            is_well = split(&jobs, plan, &entries, sites, error);
        } else {
            plan->parts->ranks += plan->parts->ranks == 0;
            add_copy(&jobs, plan);
        }
        launch_words_free(&entries);
    }
    launch_plans_free(plans);
    *plans = jobs;
    return is_well;
}

void launch_plans_free(LaunchPlans *plans) {
    for (int i = 0; i < plans->count; i++)
        launch_plan_free(&plans->items[i]);
    free(plans->items);
}
