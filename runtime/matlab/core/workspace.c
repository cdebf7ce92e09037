/* Variables by name: first the frame's named slots, then a hash table of the others. An entry of
 * that table never moves and lasts as long as its frame, so that a place stays valid. */
#include "runtime/matlab/core/workspace.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "darray/memory.h"
#include "darray/text.h"

enum { FIRST_BUCKET_COUNT = 16 };

typedef struct Extra {
    struct Extra *next;
    DArray *value;
    DArray **link;
    char name[];
} Extra;

struct MMExtras {
    size_t count, bucket_count;
    Extra *buckets[];
};

const char *const mm_keywords[] = {
    "break",      "case",   "catch",    "classdef", "continue", "else",      "elseif",
    "end",        "for",    "function", "global",   "if",       "otherwise", "parfor",
    "persistent", "return", "spmd",     "switch",   "try",      "while",     NULL};

bool mm_is_keyword(const char *name) {
    for (const char *const *keyword = mm_keywords; *keyword; keyword++)
        if (strcmp(name, *keyword) == 0)
            return true;
    return false;
}

bool mm_is_variable_name(const char *name) {
    if (!isalpha((unsigned char)name[0]) || strlen(name) > MM_LONGEST_NAME)
        return false;
    for (const char *next = name; *next; next++)
        if (!isalnum((unsigned char)*next) && *next != '_')
            return false;
    return !mm_is_keyword(name);
}

static int named_count(const MMFrame *frame) {
    return frame->info ? frame->info->named_count : 0;
}

static int find_slot(const MMFrame *frame, const char *name) {
    for (int k = 0; k < named_count(frame); k++)
        if (frame->info->names[k][0] == name[0] && strcmp(frame->info->names[k], name) == 0)
            return k;
    return -1;
}

static Extra **bucket_of(MMExtras *extras, const char *name) {
    size_t hash = 0;
    for (const char *next = name; *next; next++)
        hash = hash * 31 + (unsigned char)*next;
    return &extras->buckets[hash & (extras->bucket_count - 1)];
}

static Extra *find_extra(const MMFrame *frame, const char *name) {
    Extra *extra = frame->extras ? *bucket_of(frame->extras, name) : NULL;
    while (extra && strcmp(extra->name, name) != 0)
        extra = extra->next;
    return extra;
}

static size_t table_size(size_t bucket_count) {
    return sizeof(MMExtras) + bucket_count * sizeof(Extra *);
}

static void insert(MMExtras *extras, Extra *extra) {
    Extra **bucket = bucket_of(extras, extra->name);
    extra->next = *bucket;
    *bucket = extra;
    extras->count++;
}

static void grow_table(MMFrame *frame) {
    MMExtras *old = frame->extras;
    size_t bucket_count = old ? 2 * old->bucket_count : FIRST_BUCKET_COUNT;
    frame->extras = da_allocate_zeroed(table_size(bucket_count));
    frame->extras->bucket_count = bucket_count;
    if (!old)
        return;
    for (size_t k = 0; k < old->bucket_count; k++) {
        for (Extra *extra = old->buckets[k], *next; extra; extra = next) {
            next = extra->next;
            insert(frame->extras, extra);
        }
    }
    da_free(old, table_size(old->bucket_count));
}

static Extra *need_extra(MMFrame *frame, const char *name) {
    Extra *extra = find_extra(frame, name);
    if (extra)
        return extra;
    if (!frame->extras || frame->extras->count == frame->extras->bucket_count)
        grow_table(frame);
    size_t size = strlen(name) + 1;
    extra = da_allocate_zeroed(sizeof *extra + size);
    memcpy(extra->name, name, size);
    insert(frame->extras, extra);
    return extra;
}

static DArray **place_of(Extra *extra) {
    return extra->link ? extra->link : &extra->value;
}

DArray *mm_get_variable(const MMFrame *frame, const char *name) {
    int slot = find_slot(frame, name);
    if (slot >= 0)
        return *mm_place(frame, slot);
    Extra *extra = find_extra(frame, name);
    return extra ? *place_of(extra) : NULL;
}

DArray **mm_variable_place(MMFrame *frame, const char *name) {
    int slot = find_slot(frame, name);
    return slot >= 0 ? mm_place(frame, slot) : place_of(need_extra(frame, name));
}

void mm_require_shared(const MMFrame *frame) {
    if (!frame->shared)
        da_fail("Isthmus:eval:closedWorkspace",
                "The variables of %s cannot be used by name here, since the translator saw no sign "
                "of that. Call the function that uses them directly, not by a computed name.",
                frame->info ? frame->info->name : "the program");
}

MMFrame *mm_outer_frame(bool is_base) {
    MMFrame *frame = mm_frame;
    while (frame->caller->info && (is_base || frame == mm_frame))
        frame = frame->caller;
    mm_require_shared(frame);
    return frame;
}

void mm_set_variable(MMFrame *frame, const char *name, DArray *value) {
    mm_require_shared(frame);
    da_store(mm_variable_place(frame, name), value);
}

void mm_clear_variable(MMFrame *frame, const char *name) {
    int slot = find_slot(frame, name);
    Extra *extra = find_extra(frame, name);
    if (slot >= 0 && mm_is_shared_place(frame, mm_place(frame, slot))) {
        da_store(mm_place(frame, slot), NULL);
    } else if (slot >= 0) {
        if (frame->links)
            frame->links[slot] = NULL;
        da_store(&frame->slots[slot], NULL);
    } else if (extra) {
        extra->link = NULL;
        da_store(&extra->value, NULL);
    }
}

static int compare_names(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

DArray *mm_sorted_names(const char **names, int64_t count) {
    qsort((void *)names, (size_t)count, sizeof *names, compare_names);
    DArray *column = da_new_matrix(DA_CELL, count, count > 0);
    for (int64_t k = 0; k < count; k++)
        da_store(&da_slots(column)[k], da_text(names[k]));
    return column;
}

/* The parser makes these, the last for an `arguments` block. */
static bool is_internal(const char *name) {
    return name[0] == '_' || strcmp(name, "nargin") == 0;
}

const char **mm_variable_names(const MMFrame *frame, int64_t *count) {
    const MMExtras *extras = frame->extras;
    int64_t most = named_count(frame) + (extras ? (int64_t)extras->count : 0);
    const char **names = (const char **)da_scratch(most, sizeof *names);
    *count = 0;
    for (int k = 0; k < named_count(frame); k++)
        if (*mm_place(frame, k) && !is_internal(frame->info->names[k]))
            names[(*count)++] = frame->info->names[k];
    for (size_t k = 0; extras && k < extras->bucket_count; k++)
        for (Extra *extra = extras->buckets[k]; extra; extra = extra->next)
            if (*place_of(extra) && !is_internal(extra->name))
                names[(*count)++] = extra->name;
    qsort((void *)names, (size_t)*count, sizeof *names, compare_names);
    return names;
}

DArray **mm_variable_link(const MMFrame *frame, const char *name) {
    int slot = find_slot(frame, name);
    if (slot >= 0)
        return frame->links ? frame->links[slot] : NULL;
    const Extra *extra = find_extra(frame, name);
    return extra ? extra->link : NULL;
}

void mm_link_variable(MMFrame *frame, const char *name, DArray **place) {
    if (mm_variable_link(frame, name) == place)
        return;
    int slot = find_slot(frame, name);
    if (slot >= 0 && slot < frame->info->linkable_count) {
        frame->links[slot] = place;
        da_store(&frame->slots[slot], NULL);
        return;
    }
    if (slot >= 0)
        da_fail("Isthmus:unsupported",
                "'%s' is a variable of the compiled code of %s, so it must be declared global or "
                "persistent there, and not only in text that is evaluated",
                name, frame->info->name);
    Extra *extra = need_extra(frame, name);
    extra->link = place;
    da_store(&extra->value, NULL);
}

void mm_unlink_place(MMFrame *frame, DArray *const *place) {
    for (int k = 0; frame->links && k < named_count(frame); k++)
        if (frame->links[k] == place)
            frame->links[k] = NULL;
    for (size_t k = 0; frame->extras && k < frame->extras->bucket_count; k++)
        for (Extra *extra = frame->extras->buckets[k]; extra; extra = extra->next)
            if (extra->link == place)
                extra->link = NULL;
}

/* A value's release may run an onCleanup function, which may make more variables here. */
void mm_release_extras(MMFrame *frame) {
    while (frame->extras) {
        MMExtras *extras = frame->extras;
        frame->extras = NULL;
        for (size_t k = 0; k < extras->bucket_count; k++) {
            for (Extra *extra = extras->buckets[k], *next; extra; extra = next) {
                next = extra->next;
                da_release(extra->value);
                da_free(extra, sizeof *extra + strlen(extra->name) + 1);
            }
        }
        da_free(extras, table_size(extras->bucket_count));
    }
}

const char *mm_name_of_place(const MMFrame *frame, DArray *const *place) {
    for (int k = 0; k < named_count(frame); k++)
        if (mm_place(frame, k) == place)
            return frame->info->names[k];
    for (size_t k = 0; frame->extras && k < frame->extras->bucket_count; k++)
        for (Extra *extra = frame->extras->buckets[k]; extra; extra = extra->next)
            if (place_of(extra) == place)
                return extra->name;
    return "";
}
