/* The Mersenne Twister MT19937, and the streams of it that a process has. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MM_TWISTER_WORDS = 624 };

typedef struct MMTwister {
    uint32_t words[MM_TWISTER_WORDS];
    uint32_t outputs[MM_TWISTER_WORDS]; /* the words, tempered */
    uint32_t unread;                    /* how many words are left before the next twist */
    uint32_t seed;
    bool is_seeded; /* if not, it starts from seed 0 when first read */
} MMTwister;

/* randn reads the uniform stream, until an old-style call such as rand('seed', 1) parts them. */
typedef struct MMStreams {
    MMTwister uniform, normal;
    bool are_parted;
} MMStreams;
extern MMStreams mm_streams;

/* Seed 0 stands for the generator's customary 5489. */
void mm_twister_seed(MMTwister *twister, uint32_t seed);
/* For words that were put there from outside. */
void mm_twister_temper(MMTwister *twister);
/* In the open interval (0, 1), with 53 bits. */
double mm_twister_uniform(MMTwister *twister);
void mm_twister_fill(MMTwister *twister, double *numbers, int64_t count);

static inline double mm_fraction_of(uint32_t high, uint32_t low) {
    return (double)((int64_t)(high >> 5) << 26 | low >> 6) * 0x1p-53;
}
