#include "shim/launch/command/batch/spool.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shim/launch/command/environment.h"
#include "shim/launch/command/keeper.h"
#include "shim/launch/command/plan_record.h"
#include "shim/launch/command/shell.h"
#include "shim/link/address.h"
#include "shim/link/key.h"

bool launch_spool_write(const char *folder, const char *name, const void *bytes, size_t size) {
    LaunchWords texts = {0};
    const char *draft = launch_add_format(&texts, "%s/%s.draft", folder, name);
    FILE *file = fopen(draft, "we");
    bool is_written =
        file && fwrite(bytes, 1, size, file) == size && fchmod(fileno(file), S_IRWXU) == 0;
    is_written &= file && fclose(file) == 0;
    is_written = is_written && rename(draft, launch_add_format(&texts, "%s/%s", folder, name)) == 0;
    launch_words_free(&texts);
    return is_written;
}

static bool read_whole(const char *folder, const char *name, LinkWriter *contents) {
    LaunchWords texts = {0};
    int file = open(launch_add_format(&texts, "%s/%s", folder, name), O_RDONLY | O_CLOEXEC);
    launch_words_free(&texts);
    if (file < 0)
        return false;
    char piece[4096];
    ssize_t size;
    while ((size = read(file, piece, sizeof piece)) > 0)
        link_put_bytes(contents, piece, (size_t)size);
    close(file);
    return size == 0 && !contents->failed;
}

bool launch_spool_read(const char *folder, const char *name, LinkError *text) {
    LinkWriter contents = {0};
    bool is_read = read_whole(folder, name, &contents);
    link_fail(text, "%.*s", (int)contents.size, contents.bytes ? (const char *)contents.bytes : "");
    free(contents.bytes);
    return is_read;
}

static const char *spool_root(LaunchPlan *plan) {
    const char *cache = launch_look_up(&plan->environment, "XDG_CACHE_HOME");
    if (plan->batch[BATCH_SPOOL])
        return launch_resolve(plan, plan->folder, plan->batch[BATCH_SPOOL]);
    return cache && cache[0] == '/' ? launch_add_format(&plan->texts, "%s/isthmus/jobs", cache)
                                    : launch_resolve(plan, plan->folder, "~/.cache/isthmus/jobs");
}

/* The script holds two paths and nothing of the job's, whose words are in the plan. */
const char *launch_make_spool(LaunchPlan *plan, const char *own_command, LinkError *error) {
    const char *folder =
        launch_add_format(&plan->texts, "%s/%016" PRIx64, spool_root(plan), link_new_id());
    const char *script = launch_add_format(&plan->texts, "#!/bin/sh\nexec %s batched %s\n",
                                           launch_quote(&plan->texts, own_command),
                                           launch_quote(&plan->texts, folder));
    LinkWriter record = {0};
    launch_put_plan(&record, plan);
    link_make_folders_above(folder);
    bool is_made = mkdir(folder, S_IRWXU) == 0 &&
                   launch_spool_write(folder, SPOOL_PLAN, record.bytes, record.size) &&
                   launch_spool_write(folder, SPOOL_SCRIPT, script, strlen(script));
    if (!is_made) {
        link_fail(error,
                  "cannot write in %s: %m; give the site a 'spool' folder that its nodes share",
                  folder);
        launch_remove_folder(folder);
    }
    free(record.bytes);
    return is_made ? folder : NULL;
}

bool launch_read_spooled_plan(const char *folder, LaunchPlan *plan, LinkError *error) {
    LinkWriter record = {0};
    bool is_read = read_whole(folder, SPOOL_PLAN, &record) ||
                   link_fail(error,
                             "cannot read %s/" SPOOL_PLAN
                             ": %m; the site's 'spool' must be shared with its nodes",
                             folder);
    is_read = is_read &&
              launch_get_plan(&(LinkReader){record.bytes, record.size, false}, plan, error) &&
              launch_adopt_plan(plan, error);
    free(record.bytes);
    return is_read;
}
