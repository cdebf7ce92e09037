/* Arrays of texts to pieces and back: split, splitlines and join. */
#include "runtime/matlab/builtins/strings/pieces.h"

#include "darray/lanes.h"
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/strings/finding.h"
#include "runtime/matlab/builtins/text/buffer.h"

MMPieces mm_new_pieces(const MMCall *call, const MMTexts *texts, int64_t count, int dim) {
    int used = texts->array ? texts->array->ndims : 0;
    while (used > 0 && texts->array->dims[used - 1] == 1)
        used--;
    dim = dim < 0 ? used : dim;
    if (dim >= DA_MAX_DIMS || used == DA_MAX_DIMS)
        mm_fail(call, "Isthmus:tooManyDimensions", "an array has at most %d dimensions",
                DA_MAX_DIMS);
    MMPieces pieces = {.count = count, .stride = 1};
    DaShape shape = {.ndims = DA_MAX_DIMS};
    for (int k = 0, old = 0; k < DA_MAX_DIMS; k++) {
        shape.dims[k] = k == dim ? count : 1;
        if (k != dim && old < used)
            shape.dims[k] = texts->array->dims[old++];
        pieces.stride *= k < dim ? shape.dims[k] : 1;
    }
    DaClass cls = call->args[0]->cls == DA_STRING ? DA_STRING : DA_CELL;
    pieces.array = da_new(cls, false, shape.ndims, shape.dims);
    return pieces;
}

void mm_set_piece(const MMPieces *pieces, int64_t text, int64_t piece, MMSpan chars) {
    int64_t place =
        text % pieces->stride + pieces->stride * (piece + pieces->count * (text / pieces->stride));
    size_t mark = da_mark();
    da_store(&da_slots(pieces->array)[place], mm_span_chars(chars));
    da_drain(mark);
}

void mm_fail_piece_count(const MMCall *call, int64_t text, int64_t found, int64_t wanted) {
    mm_fail(call, "MATLAB:string:MustHaveSameNumberOf",
            "every text must have as many matches as the first, which has %lld; text %lld has %lld",
            (long long)wanted, (long long)text + 1, (long long)found);
}

/* With no delimiters, a run of white space is one. */
static bool next_delimiter(MMSpan text, const MMTexts *delimiters, MMHit *hit) {
    if (delimiters)
        return mm_next_hit(text, delimiters, hit);
    hit->first = hit->end;
    while (hit->first < text.length && !mm_is_blank(text.chars[hit->first]))
        hit->first++;
    hit->end = mm_span_skip_blanks(text, hit->first);
    return hit->first < text.length;
}

static int64_t count_delimiters(MMSpan text, const MMTexts *delimiters) {
    int64_t count = 0;
    for (MMHit hit = MM_BEFORE_TEXT; next_delimiter(text, delimiters, &hit);)
        count++;
    return count;
}

static void split(const MMCall *call, const MMTexts *delimiters, int dim) {
    MMTexts texts = mm_arg_texts_or_missing(call, 0);
    int64_t count = texts.count > 0 ? count_delimiters(mm_texts_at(&texts, 0), delimiters) : 0;
    MMPieces pieces = mm_new_pieces(call, &texts, count + 1, dim);
    MMPieces matches = mm_new_pieces(call, &texts, call->nargout > 1 ? count : 0, dim);
    for (int64_t k = 0; k < texts.count; k++) {
        MMSpan text = mm_texts_at(&texts, k);
        if (k > 0 && count_delimiters(text, delimiters) != count)
            mm_fail_piece_count(call, k, count_delimiters(text, delimiters), count);
        int64_t done = 0, piece = 0;
        for (MMHit hit = MM_BEFORE_TEXT; next_delimiter(text, delimiters, &hit); done = hit.end) {
            if (call->nargout > 1)
                mm_set_piece(&matches, k, piece, mm_span_part(text, hit.first, hit.end));
            mm_set_piece(&pieces, k, piece++, mm_span_part(text, done, hit.first));
        }
        if (!mm_texts_is_missing(&texts, k))
            mm_set_piece(&pieces, k, piece, mm_span_part(text, done, text.length));
    }
    call->out[0] = pieces.array;
    if (call->nargout > 1)
        call->out[1] = matches.array;
}

/* The argument that is a dimension: the third, or a second that is a number; or 0. */
static int dim_argument(const MMCall *call) {
    return call->nargin == 3 || (call->nargin == 2 && da_is_numeric(call->args[1]))
               ? call->nargin - 1
               : 0;
}

void mm_builtin_split(const MMCall *call) {
    int dim_arg = dim_argument(call);
    bool has_delimiters = call->nargin > 1 && dim_arg != 1;
    MMTexts delimiters = has_delimiters ? mm_arg_texts(call, 1) : (MMTexts){0};
    split(call, has_delimiters ? &delimiters : NULL, dim_arg ? mm_arg_dim(call, dim_arg) : -1);
}

void mm_builtin_splitlines(const MMCall *call) {
    DArray *ends[] = {da_text("\r\n"), da_text("\n"), da_text("\r")};
    split(call, &(MMTexts){3, ends, NULL}, -1);
}

/* Delimiters that fill the gaps of `texts` along `dim`, repeated where they have a size of 1. */
static DArray *expand_delimiters(const MMCall *call, const DArray *texts, int dim) {
    DArray *given = call->args[1];
    DaShape gaps = da_shape_along(texts, dim, da_dim(texts, dim) - 1);
    DaSubscript subscripts[DA_MAX_DIMS];
    for (int k = 0; k < gaps.ndims; k++) {
        if (given->ndims > gaps.ndims ||
            (da_dim(given, k) != 1 && da_dim(given, k) != gaps.dims[k]))
            mm_fail(call, "MATLAB:string:InvalidDelimiterDimensions",
                    "%s delimiters do not fit between %s texts", da_shape_text(given),
                    da_shape_text(texts));
        subscripts[k] = (DaSubscript){NULL, 1, da_dim(given, k) != 1, gaps.dims[k]};
    }
    return da_index(given, gaps.ndims, subscripts);
}

/* Joins one lane. The result is [] if any part of it is missing. */
static DArray *join_lane(const MMTexts *texts, const MMTexts *delimiters, DaLanes lanes,
                         int64_t lane) {
    MMBuffer out;
    mm_buffer_init(&out);
    int64_t offset = lane % lanes.inner, slab = lane / lanes.inner;
    for (int64_t k = 0; k < lanes.length; k++) {
        int64_t text = offset + lanes.inner * (slab * lanes.length + k);
        int64_t gap = offset + lanes.inner * (slab * (lanes.length - 1) + k - 1);
        if (mm_texts_is_missing(texts, text) || (k > 0 && mm_texts_is_missing(delimiters, gap)))
            return da_empty();
        if (k > 0)
            mm_put_span(&out, mm_texts_at(delimiters, gap));
        mm_put_span(&out, mm_texts_at(texts, text));
    }
    return mm_span_chars(mm_buffer_since(&out, 0));
}

void mm_builtin_join(const MMCall *call) {
    MMTexts texts = mm_arg_texts_or_missing(call, 0);
    DArray *array = call->args[0], *space = da_text(" ");
    int dim_arg = dim_argument(call), dim = array->ndims - 1;
    if (dim_arg)
        dim = mm_arg_dim(call, dim_arg);
    while (!dim_arg && dim > 0 && array->dims[dim] == 1)
        dim--;
    if (array->cls == DA_CHAR || da_dim(array, dim) == 1) {
        call->out[0] = array;
        return;
    }
    MMTexts delimiters = {1, &space, NULL};
    if (call->nargin > 1 && dim_arg != 1)
        delimiters = mm_arg_texts_or_missing(call, 1);
    if (delimiters.count != 1 && array->numel > 0) {
        const DArray *expanded = expand_delimiters(call, array, dim);
        delimiters = (MMTexts){expanded->numel, da_slots(expanded), expanded};
    }
    DaLanes lanes = da_lanes(array, dim);
    call->out[0] = da_new_along(array->cls, false, array, dim, 1);
    size_t mark = da_mark();
    for (int64_t lane = 0; lane < call->out[0]->numel; lane++) {
        DArray *chars = join_lane(&texts, &delimiters, lanes, lane);
        if (array->cls == DA_STRING ? lanes.length > 0 : !da_is_missing(chars))
            da_store(&da_slots(call->out[0])[lane], chars);
        da_drain(mark);
    }
}
