/* The functions that are left out on purpose. */
#include <string.h>

#include "translator/matlab/resolve/program.h"

const char *program_refusal(Program *program, const char *name) {
    static const char *const tables[] = {"table",     "array2table", "cell2table", "struct2table",
                                         "readtable", "writetable",  "timetable"};
    for (size_t k = 0; k < sizeof tables / sizeof tables[0]; k++)
        if (strcmp(name, tables[k]) == 0)
            return "tables are not supported";
    if (strcmp(name, "dictionary") == 0)
        return "dictionaries are not supported; use containers.Map";
    if (strcmp(name, "categorical") == 0)
        return "this class is not supported; use findgroups";
    if (strncmp(name, "java", 4) == 0)
        return "Java is not supported";
    if (strcmp(name, "mex") == 0 || program_has_mex(program, name))
        return "MEX files are not supported";
    return NULL;
}
