/* Arguments that name a workspace or its variables. */
#pragma once

#include "runtime/matlab/core/call.h"
#include "runtime/matlab/core/frame.h"

/* 'base' or 'caller'. */
MMFrame *mm_arg_workspace(const MMCall *call, int index);
/* The names that the arguments of who choose, as a sorted cell column. */
/* After -file, `stored` is a struct of that file's variables; else NULL. */
DArray *mm_chosen_variables(const MMCall *call, DArray **stored);
