/* See spelling.h. A slip is a letter added, dropped or changed, or two that have changed places;
 * letter case costs nothing. Short names are all near each other, so they get no slip. */
#include "translator/matlab/check/spelling.h"

#include <ctype.h>
#include <dirent.h>
#include <string.h>

enum { LONGEST_NAME = 64, ONE_SLIP_FROM = 4, TWO_SLIPS_FROM = 9 };

typedef struct Nearest {
    Arena *arena;
    const char *wanted, *name;
    int slips; /* a better name has fewer */
} Nearest;

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static bool is_same(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static int count_slips(const char *a, size_t a_length, const char *b, size_t b_length) {
    int cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            int least = (int)(i + j);
            if (i > 0 && j > 0)
                least = smaller(cost[i - 1][j - 1] + !is_same(a[i - 1], b[j - 1]),
                                smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && is_same(a[i - 1], b[j - 2]) && is_same(a[i - 2], b[j - 1]))
                least = smaller(least, cost[i - 2][j - 2] + 1);
            cost[i][j] = least;
        }
    }
    return cost[a_length][b_length];
}

static void consider(Nearest *nearest, const char *name, size_t length) {
    size_t wanted_length = strlen(nearest->wanted);
    if (*name == '_' || length > LONGEST_NAME || wanted_length > LONGEST_NAME ||
        (length == wanted_length && strncmp(name, nearest->wanted, length) == 0))
        return;
    int slips = count_slips(nearest->wanted, wanted_length, name, length);
    if (slips < nearest->slips) {
        nearest->slips = slips;
        nearest->name = arena_copy_text(nearest->arena, name, length);
    }
}

static void consider_folder(Nearest *nearest, const char *folder) {
    DIR *entries = opendir(folder);
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        const char *dot = strrchr(entry->d_name, '.');
        if (dot && strcmp(dot, ".m") == 0)
            consider(nearest, entry->d_name, (size_t)(dot - entry->d_name));
    }
    if (entries)
        closedir(entries);
}

const char *near_spelling(Program *program, const File *file, const char *name) {
    size_t length = strlen(name);
    Nearest nearest = {.arena = program->arena,
                       .wanted = name,
                       .slips = 1 + (length >= ONE_SLIP_FROM) + (length >= TWO_SLIPS_FROM)};
    FOR_EACH (local, file->syntax->functions)
        consider(&nearest, local->name, strlen(local->name));
    consider_folder(&nearest, arena_format(program->arena, "%s/private", file->folder));
    FOR_EACH (folder, program->folders)
        consider_folder(&nearest, folder);
    for (int k = 0; k < builtin_count; k++)
        consider(&nearest, builtins[k].name, strlen(builtins[k].name));
    FOR_EACH (folder, program->library)
        consider_folder(&nearest, folder);
    return nearest.name;
}
