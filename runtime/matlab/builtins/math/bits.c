/* Bit operations. An integer class has its own width; a double is taken as uint64, or as the
 * integer class that a last argument names, and must lie in that class's range. */
#include "darray/kernel.h"
#include "runtime/matlab/builtins/math/operands.h"
#include "runtime/matlab/core/language.h"

typedef struct Word {
    int width;
    bool is_signed;
} Word;

static Word word_of(DaClass cls) {
    int order = (int)cls - DA_INT8; /* signed and unsigned alternate, by growing width */
    return (Word){8 << order / 2, order % 2 == 0};
}

/* Keeps the bits that the word has room for. */
static DaWide wrap(DaMagnitude bits, Word word) {
    DaWide size = (DaWide)1 << word.width, low = (DaWide)(bits & (DaMagnitude)(size - 1));
    return word.is_signed && low >= size / 2 ? low - size : low;
}

static bool ends_in_class(const MMCall *call, int operand_count) {
    return call->nargin > operand_count && da_is_text(call->args[call->nargin - 1]);
}

/* Checks operand `index`. Arguments beyond `operand_count` must be the name of a class. */
static Word arg_word(const MMCall *call, int index, int operand_count) {
    const DArray *value = mm_arg_whole_array(call, index);
    DaClass own = value->cls, cls = da_class_is_integer(own) ? own : DA_UINT64;
    if (call->nargin > operand_count) {
        const char *name = mm_arg_text(call, call->nargin - 1);
        if (!da_class_from_name(name, &cls) || !da_class_is_integer(cls) ||
            (da_class_is_integer(own) && own != cls))
            mm_fail(call, "MATLAB:bitops:invalidAssumedType",
                    "'%s' is not an integer class that suits %s operands.", name,
                    da_class_of(value));
    }
    Word word = word_of(cls);
    for (int64_t i = 0; own != cls && i < value->numel; i++)
        if (wrap((DaMagnitude)da_wide_at(value, i), word) != da_wide_at(value, i))
            mm_fail(call, "MATLAB:bitops:outOfRange", "%g is outside the range of %s.",
                    da_real_at(value, i), da_class_name(cls));
    return word;
}

static DaClass result_class(const DArray *value) {
    return da_is_numeric(value) ? value->cls : DA_DOUBLE;
}

void mm_bitwise(const MMCall *call) {
    for (int index = 0; call->nargin > 2 && index < 2; index++)
        arg_word(call, index, 2);
    call->out[0] = mm_binary(call->function->variant, call->args[0], call->args[1], DA_SPARE_NONE);
}

void mm_bitcmp(const MMCall *call) {
    Word word = arg_word(call, 0, 1);
    const DArray *value = call->args[0];
    DArray *result = call->out[0] = da_new(result_class(value), false, value->ndims, value->dims);
    for (int64_t i = 0; i < value->numel; i++)
        da_set_wide_at(result, i, wrap(~(DaMagnitude)da_wide_at(value, i), word));
}

static DaWide shift(DaWide x, DaWide count, Word word) {
    if (count < 0)
        return x >> (count < -64 ? 64 : (int)-count);
    return count >= word.width ? 0 : wrap((DaMagnitude)x << (int)count, word);
}

/* By fewer bits than the word has. */
#define DEFINE_SHIFT(Type)                                                                         \
    DA_VECTORISED static void shift_##Type(void *out, const void *in, int64_t numel, int count) {  \
        int left = count > 0 ? count : 0, right = count < 0 ? -count : 0;                          \
        for (int64_t i = 0; i < numel; i++)                                                        \
            ((Type *)out)[i] = (Type)((uint32_t)(((const Type *)in)[i] >> right) << left);         \
    }
DEFINE_SHIFT(int8_t)
DEFINE_SHIFT(uint8_t)
DEFINE_SHIFT(int16_t)
DEFINE_SHIFT(uint16_t)
DEFINE_SHIFT(int32_t)
DEFINE_SHIFT(uint32_t)

static bool shift_all_alike(DArray *result, const DArray *value, const DArray *counts, Word word) {
    static void (*const loops[])(void *, const void *, int64_t, int) = {
        shift_int8_t, shift_uint8_t, shift_int16_t, shift_uint16_t, shift_int32_t, shift_uint32_t};
    if (value->cls < DA_INT8 || value->cls > DA_UINT32 || counts->numel != 1 ||
        !(fabs(da_real_at(counts, 0)) < word.width))
        return false;
    loops[value->cls - DA_INT8](result->data, value->data, value->numel,
                                (int)da_real_at(counts, 0));
    return true;
}

void mm_bitshift(const MMCall *call) {
    Word word = arg_word(call, 0, 2);
    const DArray *value = call->args[0], *counts = mm_arg_whole_array(call, 1);
    DArray *result = call->out[0] = mm_new_expanded(call, result_class(value), value, counts);
    if (shift_all_alike(result, value, counts, word))
        return;
    for (MMPairs at = mm_pairs(result, value, counts); at.out < result->numel; mm_next_pair(&at))
        da_set_wide_at(result, at.out,
                       shift(da_wide_at(value, at.left), da_wide_at(counts, at.right), word));
}

static DArray *arg_positions(const MMCall *call, Word word) {
    DArray *positions = mm_arg_whole_array(call, 1);
    if (da_any_outside(positions, 1, word.width))
        mm_fail(call, "MATLAB:bitops:bitOutOfRange", "Bit positions must be from 1 to %d.",
                word.width);
    return positions;
}

static DaMagnitude bit_at(const DArray *positions, int64_t index) {
    return (DaMagnitude)1 << (int)(da_wide_at(positions, index) - 1);
}

void mm_bitget(const MMCall *call) {
    const DArray *value = call->args[0], *positions = arg_positions(call, arg_word(call, 0, 2));
    DArray *result = call->out[0] = mm_new_expanded(call, result_class(value), value, positions);
    for (MMPairs at = mm_pairs(result, value, positions); at.out < result->numel; mm_next_pair(&at))
        da_set_wide_at(result, at.out,
                       ((DaMagnitude)da_wide_at(value, at.left) & bit_at(positions, at.right)) !=
                           0);
}

void mm_bitset(const MMCall *call) {
    int operand_count = call->nargin == 4 ? 3 : call->nargin - ends_in_class(call, 2);
    Word word = arg_word(call, 0, operand_count);
    const DArray *value = call->args[0];
    DArray *states =
        operand_count > 2 ? da_cast(mm_arg_real_array(call, 2), DA_LOGICAL) : da_bool(true);
    /* One array says both things: the position to set, or minus the position to clear. */
    DArray *signs =
        da_binary(DA_MINUS, states, da_unary(DA_NOT, states, DA_SPARE_NONE), DA_SPARE_NONE);
    DArray *edits =
        da_binary(DA_TIMES, da_cast(arg_positions(call, word), DA_DOUBLE), signs, DA_SPARE_RIGHT);
    DArray *result = call->out[0] = mm_new_expanded(call, result_class(value), value, edits);
    for (MMPairs at = mm_pairs(result, value, edits); at.out < result->numel; mm_next_pair(&at)) {
        DaWide edit = da_wide_at(edits, at.right);
        DaMagnitude bits = (DaMagnitude)da_wide_at(value, at.left);
        DaMagnitude bit = (DaMagnitude)1 << (int)(da_magnitude(edit) - 1);
        da_set_wide_at(result, at.out, wrap(edit > 0 ? bits | bit : bits & ~bit, word));
    }
}
