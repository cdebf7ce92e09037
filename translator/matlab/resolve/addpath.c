/* Follows addpath and genpath at translation time, as far as constant.c can work out their text.
 * A relative path starts at the main script's folder. */
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "translator/common/diagnostic.h"
#include "translator/matlab/resolve/constant.h"
#include "translator/matlab/resolve/program.h"
#include "translator/matlab/resolve/walk.h"

enum { MAX_FOLDER_DEPTH = 32 };

typedef struct Follower {
    Program *program;
    Constants constants;
} Follower;

NameList folder_entries(Arena *arena, const char *folder, int (*is_wanted)(const struct dirent *)) {
    NameList names = {0};
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_wanted, alphasort);
    for (int k = 0; k < count; k++) {
        PUSH(arena, names, arena_format(arena, "%s", entries[k]->d_name));
        free(entries[k]);
    }
    free(entries);
    return names;
}

static int genpath_includes(const struct dirent *entry) {
    return !strchr(".@+", entry->d_name[0]) && strcmp(entry->d_name, "private") != 0;
}

static void list_tree(Arena *arena, const char *folder, int depth, NameList *folders) {
    PUSH(arena, *folders, folder);
    if (depth == MAX_FOLDER_DEPTH)
        return;
    NameList entries = folder_entries(arena, folder, genpath_includes);
    FOR_EACH (entry, entries) {
        const char *path = arena_format(arena, "%s/%s", folder, entry);
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            list_tree(arena, path, depth + 1, folders);
    }
}

static void list_argument(Follower *follower, const Expr *argument, NameList *folders) {
    Program *program = follower->program;
    Arena *arena = program->arena;
    bool is_tree = argument->kind == EXPR_PAREN && argument->base->kind == EXPR_NAME &&
                   strcmp(argument->base->text, "genpath") == 0 && argument->items.count == 1;
    const char *text =
        constant_text(&follower->constants, is_tree ? argument->items.items[0] : argument);
    if (!text) {
        diagnose(SEVERITY_WARNING, argument->position,
                 "this path is not constant, so its functions will be interpreted; to compile "
                 "them, name the folder with -I");
        program->has_unknown_path = true;
        return;
    }
    while (*text) {
        int length = (int)strcspn(text, ":");
        const char *folder = text[0] == '/' ? arena_copy_text(arena, text, (size_t)length)
                                            : arena_format(arena, "%s/%.*s",
                                                           program->folders.items[0], length, text);
        list_tree(arena, folder, is_tree ? 0 : MAX_FOLDER_DEPTH, folders);
        text += length + (text[length] == ':');
    }
}

static void follow_addpath(const Stmt *stmt, void *context) {
    Follower *follower = context;
    Program *program = follower->program;
    constants_follow(&follower->constants, stmt);
    const ExprList *arguments = statement_arguments(stmt, "addpath");
    if (!arguments)
        return;
    NameList folders = {0};
    bool at_end = false;
    FOR_EACH (argument, *arguments) {
        if (argument->kind == EXPR_NUMBER)
            at_end = argument->number != 0;
        else if (is_text_literal(argument) && argument->text[0] == '-')
            at_end |= strcmp(argument->text, "-end") == 0;
        else
            list_argument(follower, argument, &folders);
    }
    for (int k = 0; k < folders.count; k++) {
        const char *folder = folders.items[at_end ? k : folders.count - 1 - k];
        table_set(program->arena, &program->added, folder, program);
        program_add_folder(program, folder, at_end);
    }
}

void program_add_paths(Program *program, const FileSyntax *syntax) {
    const Follower fresh = {program,
                            {program->arena, syntax->source->path, program->folders.items[0], {0}}};
    Follower follower = fresh;
    walk_statements(syntax->script, follow_addpath, &follower);
    FOR_EACH (function, syntax->functions) {
        follower = fresh;
        walk_statements(function->body, follow_addpath, &follower);
    }
}

static int is_m_file(const struct dirent *entry) {
    const char *dot = strchr(entry->d_name, '.');
    return dot && dot != entry->d_name && strcmp(dot, ".m") == 0;
}

const NameList *program_files_in(Program *program, const char *folder) {
    NameList *names = table_get(&program->listings, folder);
    if (names)
        return names;
    names = NEW(program->arena, NameList);
    table_set(program->arena, &program->listings, folder, names);
    NameList files = folder_entries(program->arena, folder, is_m_file);
    FOR_EACH (file, files)
        PUSH(program->arena, *names, arena_copy_text(program->arena, file, strcspn(file, ".")));
    return names;
}
