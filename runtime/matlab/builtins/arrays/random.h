/* rand and randn, for compiled code. */
#pragma once

#include "runtime/matlab/builtins/arrays/twister.h"
#include "runtime/matlab/core/call.h"

static inline double mm_random_uniform(void) {
    MMTwister *twister = &mm_streams.uniform;
    const uint32_t *words = twister->outputs + MM_TWISTER_WORDS - twister->unread;
    if (__builtin_expect(twister->unread < 2 || words[0] >> 5 == 0, false))
        return mm_twister_uniform(twister);
    twister->unread -= 2;
    return mm_fraction_of(words[0], words[1]);
}

double mm_random_normal(void);
/* rand or randn of two sizes, where `general` is that built-in. */
DArray *mm_random_matrix(const MMFunction *general, bool is_normal, double rows, double cols);
