/* Values to letters and back, with the runtime's names for functions and classes. */
#include "runtime/matlab/mpi/letter.h"

#include "darray/container.h"
#include "darray/encoding.h"
#include "darray/error.h"
#include "darray/text.h"
#include "runtime/matlab/core/class.h"

static const char *function_key(const void *pointer) {
    const MMFunction *function = pointer;
    return function->key ? function->key : function->name;
}

static const void *find_function(const char *key, int64_t capture_count) {
    const MMFunction *function = mm_find_function_by_key(key);
    return function && function->capture_count == capture_count ? function : NULL;
}

/* A class says whether it travels. An onCleanup's task would run on each rank that held a copy. */
static const DaObjectType *find_type(const char *name) {
    const MMClass *cls = mm_find_class(name);
    return cls && cls->is_sound ? &cls->type : NULL;
}

static bool is_sound(const DArray *object) {
    for (int64_t k = 0; k < object->numel; k++)
        if (!mm_class_of(object)->is_sound(object, k))
            return false;
    return true;
}

static const DaNaming naming = {function_key, find_function, find_type, is_sound};

__attribute__((noinline)) static void make_description_a_block(MMLetter *letter) {
    DArray *description = da_new_matrix(DA_UINT8, (int64_t)letter->envelope.length, 1);
    memcpy(description->data, letter->envelope.description, letter->envelope.length);
    DArray **blocks = da_scratch(letter->block_count + 1, sizeof *blocks);
    for (int64_t k = 0; k < letter->block_count; k++)
        blocks[k] = letter->blocks[k];
    blocks[letter->block_count++] = description;
    letter->blocks = blocks;
    letter->envelope.description = NULL;
    letter->envelope.length = 0;
}

void mm_write_letter(MMLetter *letter, MMTag tag, int count, DArray *const *values,
                     MMLetterRoom *room) {
    DaEncoding encoding = da_encode(count, values, &naming, room->bytes, sizeof room->bytes);
    *letter = (MMLetter){
        .envelope = {.tag = tag, .description = encoding.description, .length = encoding.length},
        .blocks = encoding.blocks,
        .block_count = encoding.block_count,
    };
    if (mm_envelope_size(&letter->envelope) >= MM_FRAME_SIZE)
        make_description_a_block(letter);
}

int64_t mm_read_letter(const MMLetter *letter, int wanted, DArray **out) {
    DaEncoding encoding = {letter->envelope.description, letter->envelope.length, letter->blocks,
                           letter->block_count};
    if (!encoding.description) {
        const DArray *last = encoding.block_count ? encoding.blocks[--encoding.block_count] : NULL;
        if (!last || last->cls != DA_UINT8)
            da_fail("Isthmus:encoding:damaged", "The message is damaged: it has no description.");
        encoding.description = last->data;
        encoding.length = (size_t)last->numel;
    }
    return da_decode(&encoding, &naming, wanted, out);
}
