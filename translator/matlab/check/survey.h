/* The M-files under a path, each parsed once, and what they say of names before any is resolved. */
#pragma once

#include "translator/matlab/check/report.h"
#include "translator/matlab/translate.h"

typedef struct Subject {
    const char *path;
    const char *stem;
    const char *name;         /* with its packages; a method has that of its class */
    const char *home;         /* the folder of the search path that it belongs to */
    const FileSyntax *syntax; /* NULL if it has a syntax error */
    bool is_method;           /* in a class's folder */
    bool is_public;           /* its stem alone calls it, if its home is on the path */
    bool is_checked;
} Subject;

typedef struct Survey {
    Arena *arena;
    LIST(Subject *) subjects;
    NameList homes;
    Table by_real_path, by_stem; /* to a Subject */
    Table called, quoted;        /* the names that a file uses, or has as text, but for its own */
    Table methods, script_variables;
} Survey;

/* Reports the files that cannot be read, and their syntax errors. */
void survey_path(Survey *survey, const TranslateOptions *options, Report *report);
Subject *survey_find(const Survey *survey, const char *path); /* or NULL */
/* A script of that folder that assigns the variable, or NULL. */
const Subject *survey_script_setting(const Survey *survey, const char *home, const char *variable);
