/* Seeding, saving and restoring the random streams. A saved stream is a column of its words, and
 * then how many of them have been read. */
#include "runtime/matlab/builtins/arrays/seed.h"

#include <math.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "runtime/matlab/builtins/arrays/twister.h"

enum { STATE_LENGTH = MM_TWISTER_WORDS + 1 };

/* Keeps rand and randn unrelated when they are parted and given the same seed. */
static const uint32_t normal_salt = 0x9e3779b9U;

static DArray *save_state(MMTwister *twister) {
    if (!twister->is_seeded)
        mm_twister_seed(twister, 0);
    DArray *state = da_new_matrix(DA_UINT32, STATE_LENGTH, 1);
    uint32_t *words = state->data;
    memcpy(words, twister->words, sizeof twister->words);
    words[MM_TWISTER_WORDS] = MM_TWISTER_WORDS - twister->unread;
    return state;
}

static MMTwister read_state(const MMCall *call, DArray *state, int64_t column) {
    const uint32_t *words = (uint32_t *)da_cast(state, DA_UINT32)->data + column * STATE_LENGTH;
    /* Only the top bit of the first word counts, and a state of zeros would never change. */
    uint32_t any_bits = words[0] >> 31;
    for (int k = 1; k < MM_TWISTER_WORDS; k++)
        any_bits |= words[k];
    if (!any_bits || words[MM_TWISTER_WORDS] > MM_TWISTER_WORDS)
        mm_fail(call, "MATLAB:rng:badState", "this is not a saved state of the generator");
    MMTwister twister = {.unread = MM_TWISTER_WORDS - words[MM_TWISTER_WORDS], .is_seeded = true};
    memcpy(twister.words, words, sizeof twister.words);
    mm_twister_temper(&twister);
    return twister;
}

static DArray *save_settings(void) {
    DArray *state = save_state(&mm_streams.uniform);
    if (mm_streams.are_parted)
        state = da_concat(1, 2, (DArray *[]){state, save_state(&mm_streams.normal)});
    DArray *settings = da_new_struct(0, NULL, 2, (int64_t[]){1, 1});
    da_set_field(settings, "Type", da_text("twister"));
    da_set_field(settings, "Seed", da_scalar_of(DA_UINT32, mm_streams.uniform.seed));
    da_set_field(settings, "State", state);
    return settings;
}

static void restore_settings(const MMCall *call, const DArray *settings) {
    DArray *seed = settings->numel == 1 ? da_get_field(settings, "Seed") : NULL;
    DArray *state = settings->numel == 1 ? da_get_field(settings, "State") : NULL;
    if (call->nargin > 1 || !seed || !da_is_numeric(seed) || seed->numel != 1 || !state ||
        !da_is_numeric(state) || state->is_complex || state->rows != STATE_LENGTH ||
        state->cols < 1 || state->cols > 2)
        mm_fail(call, "MATLAB:rng:badSettings", "the struct must be one that rng returned");
    MMStreams streams = {read_state(call, state, 0), read_state(call, state, state->cols - 1),
                         state->cols == 2};
    streams.uniform.seed = *(uint32_t *)da_cast(seed, DA_UINT32)->data;
    mm_streams = streams;
}

/* Differs between calls, and between ranks that start in the same instant. */
static uint32_t shuffled_seed(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    uint64_t nanoseconds = (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
    return (uint32_t)((nanoseconds ^ (uint64_t)getpid() << 32) * 0x9e3779b97f4a7c15U >> 32);
}

static uint32_t read_seed(const MMCall *call) {
    if (mm_arg_is(call, 0, "default") || mm_arg_is(call, 0, "twister"))
        return 0;
    if (mm_arg_is(call, 0, "shuffle"))
        return shuffled_seed();
    double seed = da_is_numeric(call->args[0]) ? mm_arg_real(call, 0) : -1;
    if (!(seed >= 0 && seed < 0x1p32))
        mm_fail(call, "MATLAB:rng:badSeed",
                "the argument must be a seed from 0 to 2^32-1, 'default', 'shuffle', 'twister' or "
                "saved settings");
    return (uint32_t)seed;
}

void mm_rng(const MMCall *call) {
    if (call->nargin == 0 || call->nargout > 0)
        call->out[0] = save_settings();
    if (call->nargin == 0)
        return;
    if (call->args[0]->cls == DA_STRUCT) {
        restore_settings(call, call->args[0]);
        return;
    }
    if (call->nargin == 2 && !mm_arg_is(call, 1, "twister"))
        mm_unsupported(call, "a generator other than 'twister'");
    mm_twister_seed(&mm_streams.uniform, read_seed(call));
    mm_streams.are_parted = false;
}

/* Old programs seed with any number, such as sum(100 * clock). Fractions give seeds too. */
static uint32_t read_old_seed(const MMCall *call) {
    double seed = mm_arg_real(call, 1);
    if (!isfinite(seed))
        mm_fail(call, "MATLAB:rand:badSeed", "the seed must be finite");
    double whole = floor(seed);
    return (uint32_t)(int64_t)fmod(whole, 0x1p32) ^ (uint32_t)(int64_t)((seed - whole) * 0x1p32);
}

/* One number must restore the stream from here on, so a stream in use is seeded anew. */
static uint32_t seed_from_here(MMTwister *twister) {
    MMTwister fresh;
    mm_twister_seed(&fresh, twister->seed);
    if (twister->is_seeded && memcmp(fresh.words, twister->words, sizeof fresh.words) != 0)
        mm_twister_seed(twister, (uint32_t)(mm_twister_uniform(twister) * 0x1p32));
    return twister->seed;
}

bool mm_control_old_stream(const MMCall *call, bool is_normal) {
    if (!mm_arg_is(call, 0, "seed") && !mm_arg_is(call, 0, "state") &&
        !mm_arg_is(call, 0, "twister"))
        return false;
    if (call->nargin > 2)
        mm_fail(call, "MATLAB:TooManyInputs", "too many input arguments");
    if (!mm_streams.are_parted)
        mm_twister_seed(&mm_streams.normal, mm_streams.uniform.seed ^ normal_salt);
    mm_streams.are_parted = true;
    MMTwister *twister = is_normal ? &mm_streams.normal : &mm_streams.uniform;
    uint32_t salt = is_normal ? normal_salt : 0;
    if (call->nargin == 1 && mm_arg_is(call, 0, "seed"))
        call->out[0] = da_scalar(seed_from_here(twister) ^ salt);
    else if (call->nargin == 1)
        call->out[0] = da_cast(save_state(twister), DA_DOUBLE);
    else if (mm_arg_plain(call, 1)->numel == STATE_LENGTH && !call->args[1]->is_complex)
        *twister = read_state(call, call->args[1], 0);
    else
        mm_twister_seed(twister, read_old_seed(call) ^ salt);
    return true;
}
