/* unique and the operations on two sets. Each chooses among the distinct members, which one stable
 * sort finds. NaN is distinct from NaN. Index outputs are columns, of first occurrences. */
#include "runtime/matlab/builtins/data/members.h"

typedef struct Options {
    bool by_rows, is_stable, wants_last;
} Options;

static Options read_options(const MMCall *call, int first) {
    Options options = {0};
    bool takes_occurrence = first == 1;
    for (int index = first; index < call->nargin; index++) {
        if (mm_arg_is(call, index, "rows"))
            options.by_rows = true;
        else if (mm_arg_is(call, index, "stable"))
            options.is_stable = true;
        else if (takes_occurrence && mm_arg_is(call, index, "last"))
            options.wants_last = true;
        else if (!mm_arg_is(call, index, "sorted") &&
                 !(takes_occurrence && mm_arg_is(call, index, "first")))
            mm_refuse_option(call, index);
    }
    return options;
}

/* Members that were chosen, in the order of the result. */
typedef struct Choice {
    DaKeyed *items;
    int64_t count;
} Choice;

/* Puts the choice in the order of its members' places, and renumbers `groups` to match. */
static void restore_order(Choice choice, DaKeyed *spare, DArray *groups) {
    for (int64_t k = 0; k < choice.count; k++)
        choice.items[k] = (DaKeyed){(uint64_t)choice.items[k].index, k};
    da_sort_keyed(choice.items, choice.count, spare);
    for (int64_t k = 0; k < choice.count; k++) {
        spare[choice.items[k].index].index = k;
        choice.items[k].index = (int64_t)choice.items[k].key;
    }
    for (int64_t k = 0; groups && k < groups->numel; k++) {
        double *group = (double *)groups->data + k;
        *group = (double)(spare[(int64_t)*group - 1].index + 1);
    }
}

/* One of each value among the first `count` members, whose items this uses up. `groups`, unless it
 * is NULL, gets each member's place in the choice. */
static Choice choose_distinct(const MMMembers *members, int64_t count, Options options,
                              DArray *groups) {
    DaKeyed *items = members->items, *spare = da_scratch(count, sizeof *spare);
    da_sort_keyed(items, count, spare);
    Choice choice = {items, 0};
    for (int64_t k = 0; k < count; k++) {
        DaKeyed item = items[k];
        if (k == 0 || item.key != items[choice.count - 1].key ||
            mm_member_has_nan(members, item.index))
            items[choice.count++] = item;
        else if (options.wants_last)
            items[choice.count - 1] = item;
        if (groups)
            ((double *)groups->data)[item.index] = (double)choice.count;
    }
    if (options.is_stable)
        restore_order(choice, spare, groups);
    return choice;
}

static DArray *chosen_values(DArray *values, Choice choice, Options options, bool as_row) {
    if (options.by_rows)
        return mm_take_rows(values, mm_index_column(choice.items, choice.count));
    DaShape shape = {2, {as_row ? 1 : choice.count, as_row ? choice.count : 1}};
    return da_narrow(da_gather_keyed(values, choice.items, &shape));
}

static bool is_row(const DArray *value) {
    return value->ndims == 2 && value->rows == 1;
}

void mm_unique(const MMCall *call) {
    Options options = read_options(call, 1);
    DArray *set = mm_sortable(call, call->args[0]);
    MMMembers members = mm_members(call, set, NULL, options.by_rows);
    DArray *groups = call->nargout > 2 ? da_new_matrix(DA_DOUBLE, members.count, 1) : NULL;
    Choice choice = choose_distinct(&members, members.count, options, groups);
    call->out[0] = chosen_values(members.values, choice, options, is_row(set));
    if (call->nargout > 1)
        call->out[1] = mm_index_column(choice.items, choice.count);
    if (groups)
        call->out[2] = groups;
}

/* Reads two sets, and returns the class of the result, which is that of [a, b]. */
static DaClass read_sets(const MMCall *call, DArray *sets[2]) {
    mm_read_two_sets(call, sets);
    DaClass first = sets[0]->cls, second = sets[1]->cls;
    if (first == second || second == DA_LOGICAL)
        return first;
    if (first == DA_DOUBLE || first == DA_LOGICAL)
        return second;
    if (second != DA_DOUBLE)
        mm_fail(call, "MATLAB:InvalidInputsDataType", "a %s set cannot be combined with a %s one",
                da_class_name(first), da_class_name(second));
    return first;
}

static DArray *in_class(DArray *value, DaClass cls) {
    return value->cls == cls ? value : da_cast(value, cls);
}

/* The indices of the chosen members that lie in [start, end), counted from `start`. */
static DArray *indices_within(Choice choice, int64_t start, int64_t end) {
    DArray *column = da_new_matrix(DA_DOUBLE, choice.count, 1);
    int64_t count = 0;
    for (int64_t k = 0; k < choice.count; k++)
        if (choice.items[k].index >= start && choice.items[k].index < end)
            ((double *)column->data)[count++] = (double)(choice.items[k].index - start + 1);
    da_set_dims(column, 2, (int64_t[]){count, 1});
    return column;
}

/* Moves the members that only one set has to the front, and returns how many there are. */
static int64_t keep_unshared(const MMMembers *members) {
    DaKeyed *items = members->items;
    da_sort_keyed(items, members->count, da_scratch(members->count, sizeof *items));
    int64_t kept = 0;
    for (int64_t start = 0, end = 0; start < members->count; start = end) {
        while (end < members->count && items[end].key == items[start].key)
            end++;
        bool is_shared = items[start].index < members->first_count &&
                         items[end - 1].index >= members->first_count &&
                         !mm_member_has_nan(members, items[start].index);
        for (int64_t k = start; k < end && !is_shared; k++)
            items[kept++] = items[k];
    }
    return kept;
}

static void join_sets(const MMCall *call, bool keeps_shared) {
    Options options = read_options(call, 2);
    DArray *sets[2];
    DaClass cls = read_sets(call, sets);
    MMMembers members =
        mm_members(call, in_class(sets[0], cls), in_class(sets[1], cls), options.by_rows);
    int64_t count = keeps_shared ? members.count : keep_unshared(&members);
    Choice choice = choose_distinct(&members, count, options, NULL);
    call->out[0] =
        chosen_values(members.values, choice, options, is_row(sets[0]) && is_row(sets[1]));
    if (call->nargout > 1)
        call->out[1] = indices_within(choice, 0, members.first_count);
    if (call->nargout > 2)
        call->out[2] = indices_within(choice, members.first_count, members.count);
}

void mm_union(const MMCall *call) {
    join_sets(call, true);
}

void mm_setxor(const MMCall *call) {
    join_sets(call, false);
}

/* The distinct members of the first set that are in the second, or that are not. */
static void filter_set(const MMCall *call, bool keeps_shared) {
    Options options = read_options(call, 2);
    DArray *sets[2];
    DaClass cls = read_sets(call, sets);
    bool as_row = is_row(sets[0]) && (!keeps_shared || is_row(sets[1]));
    mm_make_comparable(call, sets);
    MMMembers members = mm_members(call, sets[0], sets[1], options.by_rows);
    const double *places = mm_match_members(&members)->data;
    int64_t kept = 0;
    for (int64_t k = 0; k < members.first_count; k++)
        if ((places[k] != 0) == keeps_shared)
            members.items[kept++] = members.items[k];
    Choice choice = choose_distinct(&members, kept, options, NULL);
    call->out[0] = in_class(chosen_values(members.values, choice, options, as_row), cls);
    if (call->nargout > 1)
        call->out[1] = mm_index_column(choice.items, choice.count);
    if (call->nargout > 2) {
        call->out[2] = da_new_matrix(DA_DOUBLE, choice.count, 1);
        for (int64_t k = 0; k < choice.count; k++)
            ((double *)call->out[2]->data)[k] = places[choice.items[k].index];
    }
}

void mm_intersect(const MMCall *call) {
    filter_set(call, true);
}

void mm_setdiff(const MMCall *call) {
    filter_set(call, false);
}
