/* Judges the calls that discovery has found in one program. */
#pragma once

#include "translator/matlab/check/survey.h"
#include "translator/matlab/resolve/program.h"

void check_calls(Program *program, const Survey *survey, Report *report);
