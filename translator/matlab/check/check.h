/* mm2mpi check: what would not translate, and which functions are missing. */
#pragma once

#include "translator/matlab/translate.h"

/* `script_path` is an M-file or a folder. Prints the report, and returns false if it has errors. */
bool check_path(const TranslateOptions *options);
