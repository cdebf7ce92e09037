/* Values to letters and back. */
#include "runtime/matlab/mpi/letter.h"

#include "darray/container.h"
#include "darray/encoding.h"
#include "darray/error.h"
#include "darray/text.h"
#include "runtime/matlab/core/naming.h"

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

/* A block is held until it has been sent. If it is a small view of an array, the next assignment to
 * that array would have to copy all of it. */
__attribute__((noinline)) static void detach_small_views(MMLetter *letter) {
    enum { SMALL_PART = 4 };
    DArray **blocks = da_scratch(letter->block_count, sizeof *blocks);
    for (int64_t k = 0; k < letter->block_count; k++) {
        DArray *block = letter->blocks[k];
        bool is_small_view = block->lender && block->numel < block->lender->numel / SMALL_PART;
        blocks[k] = is_small_view ? da_copy(block) : block;
    }
    letter->blocks = blocks;
}

void mm_write_letter(MMLetter *letter, MMTag tag, int count, DArray *const *values,
                     MMLetterRoom *room) {
    DaEncoding encoding = da_encode(count, values, &mm_naming, room->bytes, sizeof room->bytes);
    *letter = (MMLetter){
        .envelope = {.tag = tag, .description = encoding.description, .length = encoding.length},
        .blocks = encoding.blocks,
        .block_count = encoding.block_count,
    };
    if (letter->block_count > 0)
        detach_small_views(letter);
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
    return da_decode(&encoding, &mm_naming, wanted, out);
}
