/* Small blocks come straight from malloc. Larger ones are aligned inside a malloc block, behind a
 * prefix, which keeps calloc's lazy zero pages and realloc's remapping. The largest are cached when
 * freed, so that a loop which makes the same array on each pass takes no page faults. The cache is
 * bounded in blocks and in bytes, and forgets its oldest block first. A few short blocks of each
 * size are kept too, since malloc would take as long as the arithmetic on them. */
#include "darray/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include "darray/error.h"
#include "darray/storage.h"

typedef struct Prefix {
    size_t offset; /* from what malloc returned */
    size_t room;   /* bytes from the aligned address on */
} Prefix;

enum {
    PADDING = DA_ALIGNMENT + sizeof(Prefix),
    CACHED_SIZE = 32 << 10,
    HUGE_PAGE_SIZE = 4 << 20,
    CACHE_BLOCKS = 16,
    CACHE_BYTES = 256 << 20,
    SHORT_SIZE = 4096,
    SHORT_BINS = 64,
    SHORT_BLOCKS = 6,
};

/* Blocks of exactly one size. */
typedef struct Bin {
    size_t size, count;
    void *blocks[SHORT_BLOCKS];
} Bin;

static Bin bins[SHORT_BINS];

DaMemory da_memory;

static void *cache[CACHE_BLOCKS]; /* oldest first */
static int cache_count;

static Prefix *prefix_of(void *block) {
    return (Prefix *)block - 1;
}

static void *base_of(void *block) {
    return (char *)block - prefix_of(block)->offset;
}

/* Linux grants more than it has, and kills the program that touches it. */
static bool machine_can_hold(size_t size) {
    static size_t limit;
    if (limit == 0) {
        struct sysinfo machine;
        bool known = sysinfo(&machine) == 0;
        limit = known ? (machine.totalram + machine.totalswap) * machine.mem_unit : SIZE_MAX / 2;
    }
    return size <= limit;
}

static void *remove_cached(int position) {
    void *block = cache[position];
    cache_count--;
    memmove(cache + position, cache + position + 1,
            (size_t)(cache_count - position) * sizeof *cache);
    da_memory.cached_bytes -= (int64_t)prefix_of(block)->room;
    return block;
}

static void free_at_once(void *block, size_t size) {
    free(size < DA_ALIGNED_SIZE ? block : base_of(block));
}

static Bin *bin_for(size_t size) {
    return &bins[size * 0x9E3779B97F4A7C15U >> 58];
}

static void empty_bin(Bin *bin) {
    while (bin->count > 0)
        free_at_once(bin->blocks[--bin->count], bin->size);
}

void da_flush_cache(void) {
    for (int k = 0; k < cache_count; k++)
        free(base_of(cache[k]));
    cache_count = 0;
    da_memory.cached_bytes = 0;
    for (int k = 0; k < SHORT_BINS; k++)
        empty_bin(&bins[k]);
}

/* The newest block that fits with little waste, since it is the likeliest to be warm. */
static void *take_cached(size_t size) {
    for (int k = cache_count - 1; k >= 0; k--) {
        size_t room = prefix_of(cache[k])->room;
        if (room >= size && room - size <= size / 8)
            return remove_cached(k);
    }
    return NULL;
}

static void free_aligned(void *block) {
    size_t room = prefix_of(block)->room;
    if (!DA_RECYCLES || room < CACHED_SIZE || room > CACHE_BYTES) {
        free(base_of(block));
        return;
    }
    while (cache_count == CACHE_BLOCKS || da_memory.cached_bytes + (int64_t)room > CACHE_BYTES)
        free(base_of(remove_cached(0)));
    cache[cache_count++] = block;
    da_memory.cached_bytes += (int64_t)room;
}

static char *aligned_start(char *base) {
    char *start = base + sizeof(Prefix);
    return start + (-(uintptr_t)start & (DA_ALIGNMENT - 1));
}

static void *finish_aligned(char *base, size_t size) {
    char *block = aligned_start(base);
    *prefix_of(block) = (Prefix){(size_t)(block - base), size};
    if (size >= HUGE_PAGE_SIZE) {
        size_t lead = (uintptr_t)base % (size_t)sysconf(_SC_PAGESIZE);
        (void)madvise(base - lead, lead + size + PADDING, MADV_HUGEPAGE); /* only a hint */
    }
    return block;
}

static void *new_block(size_t size, bool zeroed) {
    if (size < DA_ALIGNED_SIZE)
        return zeroed ? calloc(1, size ? size : 1) : malloc(size ? size : 1);
    void *block = size >= CACHED_SIZE ? take_cached(size) : NULL;
    if (block)
        return zeroed ? memset(block, 0, size) : block;
    if (!machine_can_hold(size))
        return NULL;
    char *base = zeroed ? calloc(1, size + PADDING) : malloc(size + PADDING);
    return base ? finish_aligned(base, size) : NULL;
}

static void free_block(void *block, size_t size) {
    if (size < DA_ALIGNED_SIZE)
        free(block);
    else
        free_aligned(block);
}

static void *resize_aligned(char *block, size_t kept, size_t new_size) {
    if (!machine_can_hold(new_size))
        return NULL;
    size_t old_offset = prefix_of(block)->offset;
    char *base = realloc(base_of(block), new_size + PADDING);
    if (!base)
        return NULL;
    if (aligned_start(base) != base + old_offset)
        memmove(aligned_start(base), base + old_offset, kept);
    return finish_aligned(base, new_size);
}

static void *resize_block(void *block, size_t old_size, size_t new_size, bool zeroed) {
    if (!block)
        return new_block(new_size, zeroed);
    size_t kept = old_size < new_size ? old_size : new_size;
    if (kept >= DA_ALIGNED_SIZE)
        return resize_aligned(block, kept, new_size);
    void *moved = new_block(new_size, false);
    if (moved) {
        memcpy(moved, block, kept);
        free_block(block, old_size);
    }
    return moved;
}

static void *request(void *block, size_t old_size, size_t new_size, bool zeroed) {
    if (da_memory.fail_at > 0 && --da_memory.fail_at == 0)
        return NULL;
    bool is_new = !block;
    void *result = NULL;
    while (!(result = resize_block(block, old_size, new_size, zeroed))) {
        if (cache_count == 0)
            return NULL;
        da_flush_cache();
    }
    da_memory.blocks += is_new;
    da_memory.bytes += (int64_t)new_size - (is_new ? 0 : (int64_t)old_size);
    return result;
}

static void *require(void *block, size_t size) {
    if (!block)
        da_fail_memory((double)size);
    return block;
}

void *da_allocate(size_t size) {
    Bin *bin = bin_for(size);
    if (bin->size == size && bin->count > 0 && da_memory.fail_at <= 0) {
        da_memory.blocks++;
        da_memory.bytes += (int64_t)size;
        return bin->blocks[--bin->count];
    }
    return require(request(NULL, 0, size, false), size);
}

void *da_allocate_zeroed(size_t size) {
    return require(request(NULL, 0, size, true), size);
}

void *da_reallocate(void *block, size_t old_size, size_t new_size) {
    return require(request(block, old_size, new_size, false), new_size);
}

void *da_try_reallocate(void *block, size_t old_size, size_t new_size) {
    return request(block, old_size, new_size, false);
}

void da_free(void *block, size_t size) {
    if (!block)
        return;
    da_memory.blocks--;
    da_memory.bytes -= (int64_t)size;
    Bin *bin = bin_for(size);
    bool is_kept = DA_RECYCLES && size < SHORT_SIZE;
    if (is_kept && bin->size != size) {
        empty_bin(bin);
        bin->size = size;
    }
    if (is_kept && bin->count < SHORT_BLOCKS)
        bin->blocks[bin->count++] = block;
    else
        free_block(block, size);
}

size_t da_size_product(int64_t count, size_t size) {
    int64_t bytes = 0;
    if (count < 0 || __builtin_mul_overflow(count, size, &bytes))
        da_fail_memory((double)count * (double)size);
    return (size_t)bytes;
}

void da_fail_memory(double bytes) {
    da_fail("MATLAB:nomem", "Out of memory: cannot allocate %.4g bytes.", bytes);
}
