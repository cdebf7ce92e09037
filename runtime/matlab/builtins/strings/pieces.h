/* Results that have several pieces for each text, laid along a dimension of their own. */
#pragma once

#include "runtime/matlab/builtins/text/span.h"

typedef struct MMPieces {
    DArray *array;
    int64_t count, stride;
} MMPieces;

/* Strings if the first argument is, else a cell array. The new dimension is put in at `dim`, from
 * 0; or if that is negative, after the last that is not 1. */
MMPieces mm_new_pieces(const MMCall *call, const MMTexts *texts, int64_t count, int dim);
void mm_set_piece(const MMPieces *pieces, int64_t text, int64_t piece, MMSpan chars);
_Noreturn void mm_fail_piece_count(const MMCall *call, int64_t text, int64_t found, int64_t wanted)
    __attribute__((cold));
