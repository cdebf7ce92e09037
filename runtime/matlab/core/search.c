/* The search path at run time. It starts as the translator's, and is copied on its first change. */
#include "runtime/matlab/core/search.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "darray/memory.h"

MMSearch mm_search;
unsigned mm_search_version;

static const char **changed_path;
static size_t folder_count;

static const char *const *or_none(const char *const *folders) {
    static const char *const none[] = {NULL};
    return folders ? folders : none;
}

const char *const *mm_search_path(void) {
    return changed_path ? changed_path : or_none(mm_search.folders);
}

static void insert_folder(const char *folder, size_t place) {
    size_t size = strlen(folder) + 1, entry = sizeof *changed_path;
    changed_path = (const char **)da_reallocate((void *)changed_path, (folder_count + 1) * entry,
                                                (folder_count + 2) * entry);
    const char *copy = memcpy(da_allocate(size), folder, size);
    memmove((void *)&changed_path[place + 1], (void *)&changed_path[place],
            (++folder_count - place) * entry);
    changed_path[place] = copy;
}

static void begin_change(void) {
    mm_search_version++;
    if (changed_path)
        return;
    changed_path = (const char **)da_allocate_zeroed(sizeof *changed_path);
    for (const char *const *folder = or_none(mm_search.folders); *folder; folder++)
        insert_folder(*folder, folder_count);
}

bool mm_remove_folder(const char *folder) {
    const size_t entry = sizeof *changed_path;
    begin_change();
    for (size_t k = 0; k < folder_count; k++) {
        if (strcmp(changed_path[k], folder) != 0)
            continue;
        da_free((void *)changed_path[k], strlen(folder) + 1);
        memmove((void *)&changed_path[k], (void *)&changed_path[k + 1],
                (folder_count-- - k) * entry);
        changed_path = (const char **)da_reallocate(
            (void *)changed_path, (folder_count + 2) * entry, (folder_count + 1) * entry);
        return true;
    }
    return false;
}

void mm_add_folder(const char *folder, bool at_end) {
    mm_remove_folder(folder);
    insert_folder(folder, at_end ? folder_count : 0);
}

const char *mm_real_path(const char *path) {
    return realpath(path, da_scratch(PATH_MAX, 1));
}

static const char *join(const char *folder, const char *relative) {
    size_t size = strlen(folder) + strlen(relative) + sizeof "/";
    char *path = da_scratch((int64_t)size, 1);
    (void)snprintf(path, size, "%s/%s", folder, relative);
    return path;
}

const char *mm_source_path(const char *file) {
    const char *path = file[0] == '/' || !mm_search.origin ? file : join(mm_search.origin, file);
    const char *real = mm_real_path(path);
    return real ? real : path;
}

static const char *find_in(const char *folder, const char *relative) {
    struct stat status;
    const char *path = join(folder, relative);
    return stat(path, &status) == 0 ? mm_real_path(path) : NULL;
}

static const char *find_among(const char *const *folders, const char *relative) {
    const char *path = NULL;
    for (; *folders && !path; folders++)
        path = find_in(*folders, relative);
    return path;
}

const char *mm_find_on_path(const char *relative) {
    if (relative[0] == '/' || relative[0] == '\0')
        return mm_real_path(relative);
    const char *here = find_in(".", relative);
    return here ? here : find_among(mm_search_path(), relative);
}

/* "a.b.f" gives "+a/+b/f.m". */
static const char *file_of(const char *name) {
    char *file = da_scratch((int64_t)(2 * strlen(name) + sizeof ".m"), 1);
    char *end = file;
    for (const char *dot; (dot = strchr(name, '.')); name = dot + 1) {
        *end++ = '+';
        end = mempcpy(end, name, (size_t)(dot - name));
        *end++ = '/';
    }
    memcpy(stpcpy(end, name), ".m", sizeof ".m");
    return file;
}

const char *mm_find_user_file(const char *name) {
    const char *path = mm_find_on_path(file_of(name));
    if (path)
        return path;
    size_t size = 2 * strlen(name) + sizeof "@/.m";
    char *constructor = da_scratch((int64_t)size, 1);
    (void)snprintf(constructor, size, "@%s/%s.m", name, name);
    return mm_find_on_path(constructor);
}

const char *mm_find_library_file(const char *name) {
    return find_among(or_none(mm_search.library), file_of(name));
}

const char *mm_find_private_file(const char *name, const char *calling_file) {
    const char *path = mm_source_path(calling_file);
    const char *slash = strrchr(path, '/');
    if (!slash)
        return NULL;
    char *folder = da_scratch(slash - path + 1, 1);
    *(char *)mempcpy(folder, path, (size_t)(slash - path)) = '\0';
    const char *last = strrchr(folder, '/');
    bool is_private = last && strcmp(last, "/private") == 0;
    return find_in(is_private ? folder : join(folder, "private"), file_of(name));
}

bool mm_is_library_file(const char *file) {
    for (const char *const *folder = or_none(mm_search.library); *folder; folder++)
        if (strncmp(file, *folder, strlen(*folder)) == 0 && file[strlen(*folder)] == '/')
            return true;
    return false;
}

const char *mm_running_file(const MMFrame *frame) {
    const int64_t per_script = MM_SCRIPT_LINE(1, 0);
    for (int64_t line = frame->line; line >= per_script;) {
        const MMScriptCall *script = &frame->info->scripts[line / per_script - 1];
        if (strcmp(script->file, MM_TEXT_FILE) != 0)
            return script->file;
        line = script->called_at;
    }
    return frame->info ? frame->info->file : "";
}
