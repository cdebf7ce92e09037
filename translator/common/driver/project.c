/* Writes a project where the user asks, or builds it in the cache. A cached program is found by a
 * hash of everything that went into it, so it is never stale. */
#include "translator/common/driver/project.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "translator/common/diagnostic.h"
#include "translator/common/driver/cache.h"
#include "translator/common/driver/makefile.h"
#include "translator/common/driver/output.h"
#include "translator/common/driver/process.h"
#include "translator/common/hash.h"

/* Make reads the first of these that it finds. */
static const char *const makefile_names[] = {"GNUmakefile", "makefile", "Makefile"};
enum { MAKEFILE_NAMES = sizeof makefile_names / sizeof *makefile_names };

static bool check_names(const Project *project) {
    if (strpbrk(project->name, "\r\n") || strpbrk(project->prefix->path, "\r\n"))
        return diagnose_failure("make cannot use a line break in the name of the script or of "
                                "the folder that Isthmus is installed in");
    bool is_reserved = project->name[0] == '.' || project->name[0] == '\0';
    for (int i = 0; i < MAKEFILE_NAMES; i++)
        is_reserved |= strcmp(project->name, makefile_names[i]) == 0;
    return !is_reserved ||
           diagnose_failure("a program cannot be called '%s'; rename the script", project->name);
}

/* Where case does not count in names, "makefile" is our own Makefile. */
static bool check_no_other_makefile(Arena *arena, const char *folder) {
    struct stat ours = {0}, other;
    stat(arena_format(arena, "%s/Makefile", folder), &ours);
    for (int i = 0; i < MAKEFILE_NAMES - 1; i++) {
        const char *path = arena_format(arena, "%s/%s", folder, makefile_names[i]);
        if (stat(path, &other) == 0 && other.st_ino != ours.st_ino)
            return diagnose_failure("make would read %s, not the generated Makefile; choose "
                                    "another folder with -o",
                                    path);
    }
    return true;
}

bool project_write(Arena *arena, const Project *project, const char *folder) {
    const char *mark = program_mark(arena);
    const OutputFile files[] = {
        /* Clang ignores #ident */
        {arena_format(arena, "%s.c", project->name), "/* ", " */",
         arena_format(arena, "__asm__(\".ident \\\"%s\\\"\");\n%s", mark, project->code)},
        {"Makefile", "# ", "", makefile_text(arena, project)},
    };
    return check_names(project) && check_no_other_makefile(arena, folder) &&
           output_may_hold_program(arena_format(arena, "%s/%s", folder, project->name), mark) &&
           output_write(arena, folder, files, sizeof files / sizeof *files);
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    return text ? hash_bytes(hash, text, strlen(text) + 1) : hash_bytes(hash, "", 1);
}

/* -march=native means something else on each kind of node that shares a home folder. */
static uint64_t hash_processor(uint64_t hash) {
    FILE *stream = fopen("/proc/cpuinfo", "re");
    if (!stream)
        return hash;
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stream) > 1) /* a blank line ends the first core */
        if (strstr(line, "flags") == line || strstr(line, "Features") == line)
            hash = hash_text(hash, line);
    free(line);
    fclose(stream);
    return hash;
}

static uint64_t cache_key(Arena *arena, const Project *project) {
    const char *const texts[] = {
        project->code, makefile_text(arena, project), project->prefix->settings,
        getenv("CC"),  getenv("EXTRA_CFLAGS"),        getenv("LDFLAGS")};
    uint64_t hash = hash_processor(HASH_START);
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        hash = hash_text(hash, texts[i]);
    FOR_EACH (library, project->libraries) {
        struct stat status = {0};
        stat(arena_format(arena, "%s/lib/%s", project->prefix->path, library), &status);
        int64_t identity[] = {status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
        hash = hash_bytes(hash, identity, sizeof identity);
    }
    return hash;
}

static bool build(const char *folder) {
    /* A make that runs us must not pass its own options and variables on. */
    unsetenv("MAKEFLAGS");
    unsetenv("GNUMAKEFLAGS");
    unsetenv("MAKEFILES");
    const char *const command[] = {"make", "-s", "-C", folder, "program", NULL};
    return process_run_tool(command);
}

const char *project_build_cached(Arena *arena, const Project *project) {
    CacheEntry *entry = check_names(project) ? cache_open(arena, cache_key(arena, project)) : NULL;
    if (!entry)
        return NULL;
    const char *program = arena_format(arena, "%s/%s", entry->folder, project->name);
    bool was_built = access(program, F_OK) == 0;
    bool is_built =
        was_built || (project_write(arena, project, entry->folder) && build(entry->folder));
    cache_release(entry);
    if (!was_built)
        cache_trim(arena, entry);
    return is_built ? program : NULL;
}
