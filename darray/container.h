/* Cells, structs, handles and objects. A slot of any of them is set with da_store. */
#pragma once

#include "darray/value.h"

DArray *da_cell_of(int64_t count, DArray *const *values); /* 1 x count */
/* The one value itself if count is 1, else a DA_LIST. */
DArray *da_list_of(int64_t count, DArray *const *values);

/* Element `offset` of a struct array, as a struct of its own. */
DArray *da_struct_at(const DArray *structs, int64_t offset);
/* Lengthens an unshared cell or struct vector by one blank element, if that makes `length`. */
bool da_extend_container(DArray *vector, int64_t length);

/* Every field of every element holds []. The names are copied, and must differ. */
DArray *da_new_struct(int field_count, const char *const *names, int ndims, const int64_t *dims);
DArray *da_new_object(const DaObjectType *type, int field_count, const char *const *names);
DArray *da_new_handle(const void *function, DArray *captures);

int da_field_count(const DArray *value);
const char *da_field_name(const DArray *value, int field);
int da_find_field(const DArray *value, const char *name); /* or -1 */
DArray **da_field_slot(const DArray *value, int64_t element, int field);
/* The field of the first element (borrowed), or NULL if there is none of that name. */
DArray *da_get_field(const DArray *value, const char *name);
/* Finds or appends a field of a writable struct, and returns its number. */
int da_add_field(DArray *value, const char *name);
/* Sets a field of a writable 1x1 struct, adding it if it is new. */
void da_set_field(DArray *value, const char *name, DArray *content);
/* True if both have the same fields in the same order. */
bool da_same_fields(const DArray *a, const DArray *b);
/* A struct of the same shape whose field k is field `order[k]` of `value`. None may repeat. */
DArray *da_select_fields(const DArray *value, int count, const int *order);
/* `value` with its fields in the order of `model`, or NULL if they have different fields. May
 * return its argument. */
DArray *da_match_fields(DArray *value, const DArray *model);
