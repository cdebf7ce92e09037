/* The search path, and what a name means along it. Nothing here loads or links what it finds. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/core/class.h"
#include "runtime/matlab/core/program.h"
#include "runtime/matlab/core/search.h"
#include "runtime/matlab/core/workspace.h"

typedef enum Existence {
    NOTHING,
    VARIABLE,
    FILE_OR_FUNCTION,
    BUILTIN = 5,
    FOLDER = 7,
    CLASS
} Existence;

static Existence on_disk(const char *path) {
    struct stat status;
    if (!path || stat(path, &status) != 0)
        return NOTHING;
    return S_ISDIR(status.st_mode) ? FOLDER : FILE_OR_FUNCTION;
}

/* A function that was compiled in exists, even if its file has stayed behind. */
static const char *compiled_file(const char *name) {
    const char *file = mm_running_file(mm_frame);
    for (const MMFunction *const *next = mm_program.functions; *next; next++)
        if ((*next)->file && strcmp((*next)->name, name) == 0 &&
            (!(*next)->scope || mm_sees(file, (*next)->scope)))
            return mm_source_path((*next)->file);
    return NULL;
}

static const char *function_file(const char *name) {
    const char *path = compiled_file(name);
    if (!path)
        path = mm_find_private_file(name, mm_running_file(mm_frame));
    if (!path)
        path = mm_find_user_file(name);
    return path ? path : mm_find_library_file(name);
}

static Existence as_file(const char *name) {
    if (!name[0])
        return NOTHING;
    Existence existence = on_disk(mm_find_on_path(name));
    return existence == NOTHING && function_file(name) ? FILE_OR_FUNCTION : existence;
}

static Existence existence(const MMCall *call) {
    const char *name = mm_arg_text(call, 0);
    bool is_any = call->nargin == 1;
    if ((is_any || mm_arg_is(call, 1, "var")) && mm_get_variable(mm_frame, name))
        return VARIABLE;
    if (mm_arg_is(call, 1, "var"))
        return NOTHING;
    if ((is_any || mm_arg_is(call, 1, "builtin")) && mm_is_builtin_name(name))
        return BUILTIN;
    if (is_any || mm_arg_is(call, 1, "file"))
        return as_file(name);
    if (mm_arg_is(call, 1, "dir"))
        return on_disk(name) == FOLDER ? FOLDER : NOTHING;
    if (mm_arg_is(call, 1, "class"))
        return mm_find_class(name) ? CLASS : NOTHING;
    if (!mm_arg_is(call, 1, "builtin"))
        mm_fail(call, "MATLAB:exist:unknownType",
                "the kind must be 'var', 'builtin', 'file', 'dir' or 'class'");
    return NOTHING;
}

void mm_builtin_exist(const MMCall *call) {
    call->out[0] = da_scalar(existence(call));
}

static const char *locate(const char *name) {
    if (mm_get_variable(mm_frame, name))
        return "variable";
    const char *path = function_file(name);
    if (path)
        return path;
    if (mm_is_builtin_name(name)) {
        size_t size = strlen(name) + sizeof "built-in ()";
        char *text = da_scratch((int64_t)size, 1);
        (void)snprintf(text, size, "built-in (%s)", name);
        return text;
    }
    path = mm_find_on_path(name);
    return on_disk(path) == FILE_OR_FUNCTION ? path : "";
}

void mm_builtin_which(const MMCall *call) {
    if (call->nargin > 1)
        mm_unsupported(call, "more than a name");
    const char *name = mm_arg_text(call, 0);
    const char *place = locate(name);
    if (call->nargout > 0)
        call->out[0] = da_text(place);
    else if (place[0])
        printf("%s\n", place);
    else
        printf("'%s' not found.\n", name);
}

static DArray *path_text(void) {
    size_t size = 1;
    for (const char *const *folder = mm_search_path(); *folder; folder++)
        size += strlen(*folder) + 1;
    char *text = da_scratch((int64_t)size, 1);
    char *end = text;
    for (const char *const *folder = mm_search_path(); *folder; folder++)
        end = stpcpy(stpcpy(end, end == text ? "" : ":"), *folder);
    return da_text_sized(text, (size_t)(end - text));
}

typedef enum Change { ADD_FIRST, ADD_LAST, REMOVE } Change;

/* A folder that is missing is passed over: the translator may have compiled in all that it held. */
static void change_path(const char *list, Change change) {
    size_t size = strlen(list) + 1;
    char *rest = memcpy(da_scratch((int64_t)size, 1), list, size);
    while (rest) {
        char *colon = change == ADD_FIRST ? strrchr(rest, ':') : NULL;
        const char *name = change != ADD_FIRST ? strsep(&rest, ":") : colon ? colon + 1 : rest;
        if (colon)
            *colon = '\0';
        else if (change == ADD_FIRST)
            rest = NULL;
        const char *folder = mm_real_path(name);
        if (change == REMOVE)
            mm_remove_folder(folder ? folder : name);
        else if (on_disk(folder) == FOLDER)
            mm_add_folder(folder, change == ADD_LAST);
    }
}

void mm_builtin_addpath(const MMCall *call) {
    if (call->nargout > 0)
        call->out[0] = path_text();
    int count = call->nargin;
    bool at_end = false;
    for (; count > 1; count--) {
        if (!da_is_text(call->args[count - 1]))
            at_end |= mm_arg_flag(call, count - 1);
        else if (mm_arg_text(call, count - 1)[0] == '-')
            at_end |= mm_arg_is(call, count - 1, "-end");
        else
            break;
    }
    for (int k = 0; k < count; k++)
        change_path(mm_arg_text(call, at_end ? k : count - 1 - k), at_end ? ADD_LAST : ADD_FIRST);
}

void mm_builtin_rmpath(const MMCall *call) {
    for (int k = 0; k < call->nargin; k++)
        change_path(mm_arg_text(call, k), REMOVE);
}

void mm_builtin_path(const MMCall *call) {
    DArray *before = path_text();
    if (call->nargin == 0 || call->nargout > 0)
        call->out[0] = before;
    if (call->nargin > 0)
        change_path(da_utf8(before), REMOVE);
    for (int k = call->nargin - 1; k >= 0; k--)
        change_path(mm_arg_text(call, k), ADD_FIRST);
}

void mm_builtin_rehash(const MMCall *call) {
    (void)call;
    mm_search_version++;
}
