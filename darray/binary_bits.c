/* and, or and xor of integers of one class, which need no conversion. */
#include "darray/binary.h"
#include "darray/storage.h"

#define DEFINE_BITS(Word)                                                                          \
    DA_VECTORISED static void on_##Word(const DaBinaryJob *job, const DaRun *run) {                \
        Word *out = (Word *)job->result->data + run->out;                                          \
        const Word *x = (const Word *)job->left->data + run->left;                                 \
        const Word *y = (const Word *)job->right->data + run->right;                               \
        /* Each operator is a choice among the bits that both have, and those that one has. */     \
        const Word both = job->op == DA_BITXOR ? 0 : (Word)-1;                                     \
        const Word one = job->op == DA_BITAND ? 0 : (Word)-1;                                      \
        const Word fixed = run->left_step ? *y : *x, *moving = run->left_step ? x : y;             \
        int64_t count = run->count;                                                                \
        if (run->left_step && run->right_step)                                                     \
            for (int64_t i = 0; i < count; i++)                                                    \
                out[i] = (x[i] & y[i] & both) | ((x[i] ^ y[i]) & one);                             \
        else                                                                                       \
            for (int64_t i = 0; i < count; i++)                                                    \
                out[i] = (moving[i] & fixed & both) | ((moving[i] ^ fixed) & one);                 \
    }
DEFINE_BITS(uint8_t)
DEFINE_BITS(uint16_t)
DEFINE_BITS(uint32_t)
DEFINE_BITS(uint64_t)

void da_binary_bits(const DaBinaryJob *job, const DaRun *run) {
    switch (da_class_sizes[job->result->cls]) {
    case sizeof(uint8_t): on_uint8_t(job, run); break;
    case sizeof(uint16_t): on_uint16_t(job, run); break;
    case sizeof(uint32_t): on_uint32_t(job, run); break;
    default: on_uint64_t(job, run);
    }
}
