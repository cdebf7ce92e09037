#include "runtime/matlab/compiled/literals.h"

#include <string.h>

#include "darray/container.h"
#include "darray/fields.h"
#include "runtime/matlab/compiled/elements.h"
#include "runtime/matlab/core/class.h"
#include "runtime/matlab/core/frame.h"
#include "runtime/matlab/core/language.h"

DArray *mm_keep_literal(DArray **place, DArray *value) {
    return *place = da_retain(da_retain(value));
}

DArray *mm_lasting_truth(bool truth) {
    static DArray *truths[2];
    return mm_literal(truths[truth], da_bool(truth));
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
    if (!is_char_row(left) || !is_char_row(right))
        return mm_call1(general, 2, (DArray *[]){left, right});
    return mm_lasting_truth(have_same_chars(left, right));
}

static const MMClass *keyed_class(const DArray *map, const DArray *key) {
    const MMClass *cls = map ? mm_class_of(map) : NULL;
    return cls && cls->paren && cls->set_paren && map->numel == 1 && da_is_plain(key) ? cls : NULL;
}

DArray *mm_get_key(DArray *map, DArray *key) {
    const MMClass *cls = keyed_class(map, key);
    return cls ? da_hold(cls->paren(map, 1, &key, false)) : NULL;
}

bool mm_put_key(DArray *map, DArray *key, DArray *value) {
    const MMClass *cls = keyed_class(map, key);
    if (!cls || value->cls == DA_LIST)
        return false;
    cls->set_paren(map, 1, &key, value);
    mm_drain();
    return true;
}

DArray *mm_make_struct(const MMFunction *general, DaFields **fields, int count,
                       DArray *const *args) {
    bool are_single = true;
    for (int k = 1; k < count; k += 2)
        are_single &= args[k]->cls != DA_CELL && args[k]->cls < DA_OBJECT;
    if (!are_single || !*fields) {
        DArray *made = mm_call1(general, count, args);
        if (are_single)
            *fields = da_fields_retain(made->fields);
        return made;
    }
    const DArray model = {.cls = DA_STRUCT, .fields = *fields, .data = (DArray *[MM_ROOM]){0}};
    for (int k = 1; k < count; k += 2)
        da_slots(&model)[k / 2] = args[k];
    return da_struct_at(&model, 0);
}

bool mm_matches_text(DArray *subject, DArray *label) {
    return is_char_row(subject) ? have_same_chars(subject, label) : mm_case_matches(subject, label);
}

DArray *mm_filled_matrix(const MMFunction *general, bool is_one, double rows, double cols) {
    enum { MOST = 4096 }; /* a larger one may get pages that are zero already */
    if (!mm_is_modest(rows) || !mm_is_modest(cols) || rows < 1 || cols < 1 || rows * cols > MOST)
        return mm_call1(general, 2, (DArray *[]){da_scalar(rows), da_scalar(cols)});
    DArray *matrix = da_new_matrix((DaClass)general->variant, (int64_t)rows, (int64_t)cols);
    if (matrix->cls == DA_LOGICAL || !is_one)
        memset(matrix->data, is_one, (size_t)matrix->numel * mm_size_of(matrix->cls));
    else
        for (int64_t k = 0; k < matrix->numel; k++)
            mm_set_element(matrix, DA_DOUBLE, k, 1);
    return matrix;
}
