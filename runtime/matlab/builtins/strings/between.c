/* Parts of texts that are marked by a pattern or a position: extracting, inserting, replacing and
 * erasing before, after and between. A mark is one for all the texts, or one for each. */
#include <math.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/strings/finding.h"
#include "runtime/matlab/builtins/strings/pieces.h"
#include "runtime/matlab/builtins/text/buffer.h"

typedef struct Marks {
    const MMCall *call;
    const DArray *positions; /* or NULL */
    MMTexts patterns;
} Marks;

static Marks read_marks(const MMCall *call, int index, const MMTexts *texts) {
    const DArray *value = call->args[index];
    if (!da_is_numeric(value))
        return (Marks){call, NULL, mm_arg_texts_for(call, index, texts)};
    if (value->numel != 1 && !(texts->array && da_same_shape(value, texts->array)))
        mm_fail(call, "MATLAB:string:InvalidArgumentSize",
                "argument %d must be one position, or one for each text", index + 1);
    return (Marks){call, value, {0}};
}

/* The next mark in text `index`. A position marks one char, once; it may lie just outside the text,
 * so long as the edge that counts is in it. */
static bool next_mark(const Marks *marks, int64_t index, MMSpan text, bool end_counts, MMHit *hit) {
    if (!marks->positions) {
        DArray *const *pattern = &marks->patterns.items[marks->patterns.count == 1 ? 0 : index];
        return !da_is_missing(*pattern) && mm_next_hit(text, &(MMTexts){1, pattern, NULL}, hit);
    }
    if (hit->pattern < 0)
        return false;
    double position = da_real_at(marks->positions, marks->positions->numel == 1 ? 0 : index);
    double edge = position - !end_counts;
    if (position != floor(position) || edge < 0 || edge > (double)text.length)
        mm_fail(marks->call, "MATLAB:string:PositionOutOfRange",
                "%g is no position in a text of %lld chars", position, (long long)text.length);
    *hit = (MMHit){(int64_t)position - 1, (int64_t)position, -1};
    return true;
}

/* The variant is 1 for extractAfter. With no match, a string is missing and chars are empty. */
void mm_builtin_extract_side(const MMCall *call) {
    bool is_after = call->function->variant;
    MMTexts texts = mm_arg_texts_or_missing(call, 0);
    Marks marks = read_marks(call, 1, &texts);
    DaClass kind = call->args[0]->cls;
    DArray *result = mm_new_texts(kind, &texts);
    for (int64_t k = 0; k < texts.count; k++) {
        MMSpan text = mm_texts_at(&texts, k);
        MMHit hit = MM_BEFORE_TEXT;
        if (!mm_texts_is_missing(&texts, k) && next_mark(&marks, k, text, is_after, &hit))
            da_store(&da_slots(result)[k],
                     mm_span_chars(is_after ? mm_span_part(text, hit.end, text.length)
                                            : mm_span_part(text, 0, hit.first)));
        else if (kind != DA_STRING)
            da_store(&da_slots(result)[k], da_text(""));
    }
    call->out[0] = mm_finish_texts(kind, result);
}

/* What is to be replaced or extracted. For an insertion it is an empty run beside one mark. */
typedef struct Bounds {
    Marks starts, ends;
    enum { BEFORE_START, AFTER_START, INCLUSIVE, EXCLUSIVE } kind;
} Bounds;

static Bounds read_bounds(const MMCall *call, const MMTexts *texts, int option) {
    Bounds bounds = {read_marks(call, 1, texts), read_marks(call, 2, texts), EXCLUSIVE};
    if (!bounds.starts.positions != !bounds.ends.positions)
        mm_fail(call, "MATLAB:string:MixedStartAndEnd",
                "the bounds must be two texts or two positions");
    if (call->nargin > option &&
        (!mm_arg_is(call, option, "Boundaries") ||
         !(mm_arg_is(call, option + 1, "inclusive") || mm_arg_is(call, option + 1, "exclusive"))))
        mm_fail(call, "MATLAB:string:UnrecognizedParameterName",
                "the only option is 'Boundaries', followed by 'inclusive' or 'exclusive'");
    if (call->nargin > option ? mm_arg_is(call, option + 1, "inclusive")
                              : bounds.starts.positions != NULL)
        bounds.kind = INCLUSIVE;
    return bounds;
}

typedef struct Run {
    int64_t first, end;
    MMHit last_mark;
} Run;

static bool next_run(const Bounds *bounds, int64_t index, MMSpan text, Run *run) {
    MMHit *hit = &run->last_mark;
    bool is_outside = bounds->kind == AFTER_START || bounds->kind == EXCLUSIVE;
    if (!next_mark(&bounds->starts, index, text, is_outside, hit))
        return false;
    run->first = run->end = is_outside ? hit->end : hit->first;
    if (bounds->kind < INCLUSIVE)
        return true;
    *hit = (MMHit){-1, hit->end, 0};
    if (!next_mark(&bounds->ends, index, text, !is_outside, hit))
        return false;
    run->end = is_outside ? hit->first : hit->end;
    if (run->end < run->first)
        mm_fail(bounds->starts.call, "MATLAB:string:PositionOutOfRange",
                "the end lies before the start");
    return true;
}

static void replace_runs(const MMCall *call, const MMTexts *texts, const Bounds *bounds,
                         const MMTexts *news) {
    DaClass kind = call->args[0]->cls;
    DArray *result = mm_new_texts(kind, texts);
    MMBuffer out;
    mm_buffer_init(&out);
    for (int64_t k = 0; k < texts->count; k++) {
        if (mm_texts_is_missing(texts, k) || (kind == DA_STRING && mm_texts_is_missing(news, k)))
            continue;
        MMSpan text = mm_texts_at(texts, k);
        int64_t done = out.length = 0;
        for (Run run = {.last_mark = MM_BEFORE_TEXT}; next_run(bounds, k, text, &run);
             done = run.end) {
            mm_put_span(&out, mm_span_part(text, done, run.first));
            mm_put_span(&out, mm_texts_at(news, k));
        }
        mm_put_span(&out, mm_span_part(text, done, text.length));
        da_store(&da_slots(result)[k], mm_span_chars(mm_buffer_since(&out, 0)));
    }
    call->out[0] = mm_finish_texts(kind, result);
}

/* The variant is 1 for insertAfter. */
void mm_builtin_insert(const MMCall *call) {
    MMTexts texts = mm_arg_texts_or_missing(call, 0), news = mm_arg_texts_for(call, 2, &texts);
    Bounds bounds = {.starts = read_marks(call, 1, &texts),
                     .kind = call->function->variant ? AFTER_START : BEFORE_START};
    replace_runs(call, &texts, &bounds, &news);
}

/* The variant is 1 for replaceBetween, and 0 for eraseBetween. */
void mm_builtin_replace_between(const MMCall *call) {
    DArray *empty = da_text("");
    MMTexts texts = mm_arg_texts_or_missing(call, 0);
    MMTexts news =
        call->function->variant ? mm_arg_texts_for(call, 3, &texts) : (MMTexts){1, &empty, NULL};
    Bounds bounds = read_bounds(call, &texts, 3 + call->function->variant);
    replace_runs(call, &texts, &bounds, &news);
}

/* Counts the runs of one text, and stores those that `pieces` has room for. */
static int64_t extract_runs(const Bounds *bounds, const MMTexts *texts, int64_t index,
                            const MMPieces *pieces) {
    MMSpan text = mm_texts_at(texts, index);
    int64_t count = 0;
    for (Run run = {.last_mark = MM_BEFORE_TEXT}; next_run(bounds, index, text, &run); count++)
        if (count < pieces->count)
            mm_set_piece(pieces, index, count, mm_span_part(text, run.first, run.end));
    return count;
}

void mm_builtin_extract_between(const MMCall *call) {
    MMTexts texts = mm_arg_texts_or_missing(call, 0);
    Bounds bounds = read_bounds(call, &texts, 3);
    int64_t first = 0;
    while (first < texts.count && mm_texts_is_missing(&texts, first))
        first++;
    int64_t count = first < texts.count ? extract_runs(&bounds, &texts, first, &(MMPieces){0}) : 1;
    MMPieces pieces = mm_new_pieces(call, &texts, count, -1);
    for (int64_t k = first; k < texts.count; k++) {
        int64_t found =
            mm_texts_is_missing(&texts, k) ? count : extract_runs(&bounds, &texts, k, &pieces);
        if (found != count)
            mm_fail_piece_count(call, k, found, count);
    }
    call->out[0] = pieces.array;
}
