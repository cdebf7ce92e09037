/* Variables that outlive a call. A global's place never moves or goes away, since frames point to
 * it: clearing one only makes it [] and new again. */
#include "runtime/matlab/core/lasting.h"

#include <string.h>

#include "darray/memory.h"
#include "darray/text.h"
#include "runtime/matlab/core/workspace.h"

typedef struct Persistent {
    struct Persistent *next;
    DArray **place;
    const MMFrameInfo *owner;
} Persistent;

enum { BUCKET_COUNT = 256 };
static MMGlobal *buckets[BUCKET_COUNT];
static Persistent *persistents;

MMGlobal *mm_find_global(const char *name) {
    unsigned hash = 0;
    for (const char *next = name; *next; next++)
        hash = hash * 31 + (unsigned char)*next;
    MMGlobal **bucket = &buckets[hash % BUCKET_COUNT];
    for (MMGlobal *global = *bucket; global; global = global->next)
        if (strcmp(global->name, name) == 0)
            return global;

    DArray *empty = da_empty();
    size_t size = strlen(name) + 1;
    MMGlobal *global = da_allocate_zeroed(sizeof *global + size);
    memcpy(global->name, name, size);
    global->value = mm_claim(empty);
    global->next = *bucket;
    *bucket = global;
    return global;
}

DArray **mm_global(const char *name) {
    MMGlobal *global = mm_find_global(name);
    global->exists = true;
    return &global->value;
}

DArray **mm_adopt_global(const char *name, DArray *local) {
    MMGlobal *global = mm_find_global(name);
    if (!global->exists && local)
        da_store(&global->value, local);
    global->exists = true;
    return &global->value;
}

void mm_link_global(int index, const char *name) {
    DArray **local = &mm_frame->slots[index];
    mm_frame->links[index] = mm_adopt_global(name, *local);
    if (*local)
        da_store(local, NULL);
}

void mm_keep_persistent(DArray **place) {
    if (*place)
        return;
    DArray *empty = da_empty();
    Persistent *persistent = da_allocate_zeroed(sizeof *persistent);
    *persistent = (Persistent){persistents, place, mm_frame->info};
    persistents = persistent;
    *place = mm_claim(empty);
}

bool mm_is_global(const MMFrame *frame, const char *name) {
    DArray **link = mm_variable_link(frame, name);
    return link && link == &mm_find_global(name)->value;
}

DArray *mm_global_names(void) {
    int64_t count = 0;
    for (int bucket = 0; bucket < BUCKET_COUNT; bucket++)
        for (const MMGlobal *global = buckets[bucket]; global; global = global->next)
            count += global->exists;
    DArray *names = da_new_matrix(DA_CELL, count, 1);
    DArray **next = da_slots(names);
    for (int bucket = 0; bucket < BUCKET_COUNT; bucket++)
        for (const MMGlobal *global = buckets[bucket]; global; global = global->next)
            if (global->exists)
                da_store(next++, da_text(global->name));
    return names;
}

void mm_clear_global(const char *name) {
    MMGlobal *global = mm_find_global(name);
    for (MMFrame *frame = mm_frame; frame->info; frame = frame->caller)
        mm_unlink_place(frame, &global->value);
    global->exists = false;
    da_store(&global->value, da_empty());
}

/* By name, since each specialised copy of a function has an MMFrameInfo of its own. */
static bool is_running(const MMFrameInfo *function) {
    for (const MMFrame *frame = mm_frame; frame->info; frame = frame->caller)
        if (strcmp(frame->info->name, function->name) == 0 &&
            strcmp(frame->info->file, function->file) == 0)
            return true;
    return false;
}

/* Whether a function lies in the file name.m, which `clear name` resets as a whole. */
static bool belongs_to(const MMFrameInfo *function, const char *name) {
    const char *slash = strrchr(function->file, '/');
    const char *base = slash ? slash + 1 : function->file;
    size_t length = strlen(name);
    return strcmp(function->name, name) == 0 ||
           (strncmp(base, name, length) == 0 && strcmp(base + length, ".m") == 0);
}

void mm_clear_persistents(const char *name) {
    size_t mark = da_mark();
    for (Persistent **link = &persistents; *link;) {
        Persistent *persistent = *link;
        if ((name && !belongs_to(persistent->owner, name)) || is_running(persistent->owner)) {
            link = &persistent->next;
            continue;
        }
        mm_take(persistent->place);
        *link = persistent->next;
        da_free(persistent, sizeof *persistent);
    }
    da_drain(mark);
}

void mm_release_lasting(void) {
    mm_clear_persistents(NULL);
    for (int bucket = 0; bucket < BUCKET_COUNT; bucket++)
        for (MMGlobal *global = buckets[bucket]; global; global = global->next)
            da_store(&global->value, da_empty());
}
