/* The TeX of labels, as runs of plain text. What is not understood is shown as it was written. */
#pragma once

#include "runtime/matlab/builtins/figures/render/canvas.h"

typedef struct FigRun {
    const char *text; /* UTF-8 */
    FigFont font;
    double rise;     /* above the baseline, in points */
    bool is_stacked; /* starts where the run before it did, as the 2 of x_i^2 */
} FigRun;

typedef struct FigRuns {
    FigRun *at;
    int64_t count;
} FigRuns;

FigRuns fig_parse_tex(const char *line, const FigFont *font);
