/* A library calls an import through a slot that one of its relocations fills in, so the slots are
 * found from those. Every 64-bit Linux has relocations with addends. */
#include "shim/mpi/fortran/imports.h"

#include <link.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct Search {
    bool (*chooses)(const char *file);
    ShimFunction *(*replace)(const char *name);
    int count;
} Search;

typedef struct Library {
    uintptr_t base;
    uintptr_t entries[DT_NUM];          /* of the dynamic section, by tag */
    uintptr_t sealed_start, sealed_end; /* the pages that the loader has made read-only */
} Library;

static void *at(uintptr_t address) {
    return (void *)address; // NOLINT(performance-no-int-to-ptr)
}

/* Some loaders have added the base to these already. */
static void *table(const Library *library, int tag) {
    uintptr_t address = library->entries[tag];
    return at(address < library->base ? library->base + address : address);
}

static Library describe(const struct dl_phdr_info *info) {
    Library library = {.base = info->dlpi_addr};
    uintptr_t page_mask = ~((uintptr_t)sysconf(_SC_PAGESIZE) - 1);
    for (int i = 0; i < info->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &info->dlpi_phdr[i];
        uintptr_t start = library.base + segment->p_vaddr;
        if (segment->p_type == PT_GNU_RELRO) {
            library.sealed_start = start & page_mask;
            library.sealed_end = (start + segment->p_memsz) & page_mask;
        }
        for (const Elf64_Dyn *entry = at(start); segment->p_type == PT_DYNAMIC && entry->d_tag;
             entry++)
            if (entry->d_tag > 0 && entry->d_tag < DT_NUM)
                library.entries[entry->d_tag] = entry->d_un.d_val;
    }
    return library;
}

static void rebind(const Search *search, const Library *library, int table_tag, int size_tag) {
    const Elf64_Sym *symbols = table(library, DT_SYMTAB);
    const char *names = table(library, DT_STRTAB);
    const Elf64_Rela *relocations = table(library, table_tag);
    for (size_t i = 0; i < library->entries[size_tag] / sizeof *relocations; i++) {
        const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(relocations[i].r_info)];
        ShimFunction *function =
            symbol->st_shndx == SHN_UNDEF ? search->replace(names + symbol->st_name) : NULL;
        if (function)
            *(ShimFunction **)at(library->base + relocations[i].r_offset) = function;
    }
}

static bool protect(const Library *library, int access) {
    size_t size = library->sealed_end - library->sealed_start;
    return size == 0 || mprotect(at(library->sealed_start), size, access) == 0;
}

static int visit(struct dl_phdr_info *info, size_t size, void *argument) {
    (void)size;
    Search *search = argument;
    if (!search->chooses(basename(info->dlpi_name)))
        return 0;
    Library library = describe(info);
    if (!protect(&library, PROT_READ | PROT_WRITE))
        return search->count = -1;
    rebind(search, &library, DT_JMPREL, DT_PLTRELSZ);
    rebind(search, &library, DT_RELA, DT_RELASZ);
    protect(&library, PROT_READ);
    search->count++;
    return 0;
}

int shim_rebind_imports(bool (*chooses)(const char *file),
                        ShimFunction *(*replace)(const char *name)) {
    Search search = {chooses, replace, 0};
    dl_iterate_phdr(visit, &search);
    return search.count;
}
