#include "runtime/matlab/compiled/literals.h"

#include "runtime/matlab/core/language.h"

DArray *mm_keep_literal(DArray **place, DArray *value) {
    return *place = da_retain(da_retain(value));
}

static bool is_char_row(const DArray *value) {
    return value->cls == DA_CHAR && value->rows == 1 && value->ndims == 2 && value->numel > 0;
}

static bool have_same_chars(const DArray *left, const DArray *right) {
    if (left->numel != right->numel)
        return false;
    const DaChar *these = left->data, *those = right->data;
    for (int64_t k = 0; k < left->numel; k++)
        if (these[k] != those[k])
            return false;
    return true;
}

DArray *mm_compare_texts(const MMFunction *general, DArray *left, DArray *right) {
    static DArray *truths[2];
    if (!is_char_row(left) || !is_char_row(right))
        return mm_call1(general, 2, (DArray *[]){left, right});
    bool is_same = have_same_chars(left, right);
    return mm_literal(truths[is_same], da_bool(is_same));
}

bool mm_matches_text(DArray *subject, DArray *label) {
    return is_char_row(subject) ? have_same_chars(subject, label) : mm_case_matches(subject, label);
}
