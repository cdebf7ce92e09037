/* Foreign resources that an error must not leak: files, descriptors and the memory of libraries. */
#pragma once

#include <stddef.h>

/* Zeroed memory that lives as long as a temporary does. `cleanup` is then called with it, whether
 * the built-in returned or failed, and must raise no error. */
void *mm_guarded(size_t size, void (*cleanup)(void *state));
