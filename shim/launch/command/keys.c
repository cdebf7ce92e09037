/* Values are gathered first, from the info and then the file, and only those that win are judged.
 * Each remembers its line, for errors. */
#include "shim/launch/command/keys.h"

#include <string.h>
#include <strings.h>

#include "shim/launch/command/hosts.h"
#include "shim/launch/command/text_file.h"

typedef enum Key {
    KEY_HOST,
    KEY_WDIR,
    KEY_PATH,
    KEY_FILE,
    KEY_USER,
    KEY_SITE,
    KEY_NODE,
    KEY_PART,
    KEY_NQSQ,
    KEY_QUEUE,
    KEY_COMMAND, /* this one and the next are for files only */
    KEY_RANKS,
    KEY_COUNT,
} Key;

static const char *const key_names[KEY_COUNT] = {"host", "wdir", "path", "file",  "user", "site",
                                                 "node", "part", "nqsq", "queue", "-cmd", "-np"};

typedef struct Values {
    const char *text[KEY_COUNT]; /* NULL where none is given */
    int line[KEY_COUNT];         /* 0 for one from the info */
} Values;

/* A file's keys may have any letter case, and each may have a dash or none. */
static Key key_in_file(const char *name) {
    Key key = 0;
    while (key < KEY_COUNT &&
           strcasecmp(name + (*name == '-'), key_names[key] + (*key_names[key] == '-')) != 0)
        key++;
    return key;
}

static bool read_line(void *context, char *line, int number, LinkError *error) {
    Values *values = context;
    char *name, *value;
    if (!launch_split_line(line, ":", &name, &value, error))
        return false;
    Key key = key_in_file(name);
    if (key == KEY_COUNT) {
        link_warn("%s:%d: ignoring the unknown key '%s'", values->text[KEY_FILE], number, name);
        return true;
    }
    if (key == KEY_FILE)
        return link_fail(error, "a file of keys cannot name another");
    if (!*value)
        return link_fail(error, "%s has no value", name);
    if (values->line[key] && strcmp(value, values->text[key]) != 0)
        return link_fail(error, "%s has another value on line %d", name, values->line[key]);
    values->text[key] = value;
    values->line[key] = number;
    return true;
}

/* For a key of the whole job, which several programs may give. */
static const char *set_shared(const char **place, const char *value) {
    if (*place && strcmp(*place, value) != 0)
        return "differs from that of an earlier program of the same job";
    *place = value;
    return NULL;
}

/* Returns what is wrong with the value, or NULL. */
static const char *apply(LaunchPlan *plan, LaunchPart *part, Key key, const char *value) {
    static const char no_count[] = "is not a positive whole number";
    int nodes = 0;
    plan->is_batch |= key == KEY_PART || key == KEY_NQSQ || key == KEY_QUEUE;
    switch (key) {
    case KEY_HOST:
        if (launch_is_this_host(value))
            return NULL;
        part->hosts = value;
        return launch_is_host_list(value) ? NULL : "is not a host name or a list of them";
    case KEY_WDIR: part->folder = value; return NULL;
    case KEY_PATH: part->search = value; return NULL;
    case KEY_COMMAND: part->command = value; return NULL;
    case KEY_RANKS: return launch_parse_ranks(value, &part->ranks) ? NULL : no_count;
    case KEY_USER:
        return launch_is_name(value) ? set_shared(&plan->user, value) : "is not a user's name";
    case KEY_SITE: return set_shared(&plan->site, value);
    case KEY_NODE:
        if (!launch_parse_ranks(value, &nodes))
            return no_count;
        plan->is_batch |= nodes > 1;
        return set_shared(&plan->batch[BATCH_NODES], value);
    case KEY_PART: return set_shared(&plan->batch[BATCH_PARTITION], value);
    case KEY_NQSQ:
    case KEY_QUEUE: return set_shared(&plan->batch[BATCH_QUEUE], value);
    default: return NULL;
    }
}

bool launch_apply_keys(LaunchPlan *plan, LaunchPart *part, const LaunchKey *keys, int count,
                       LinkError *error) {
    Values values = {0};
    for (int i = 0; i < count; i++)
        for (Key key = 0; key < KEY_COMMAND; key++)
            if (strcmp(keys[i].name, key_names[key]) == 0 && *keys[i].value)
                values.text[key] = launch_add(&plan->texts, keys[i].value);
    const char *file = values.text[KEY_FILE];
    if (file && !launch_read_lines(launch_resolve(plan, plan->folder, file), file, &plan->texts,
                                   read_line, &values, error))
        return false;
    for (Key key = 0; key < KEY_COUNT; key++) {
        const char *problem = values.text[key] ? apply(plan, part, key, values.text[key]) : NULL;
        if (!problem)
            continue;
        link_fail(error, "%s '%s' %s", key_names[key], values.text[key], problem);
        return values.line[key] ? link_fail(error, "%s:%d: %s", file, values.line[key], error->text)
                                : link_fail(error, "the info key %s", error->text);
    }
    return true;
}
