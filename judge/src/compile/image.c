#include "compile/image.h"

#include <elf.h>
#include <unistd.h>

#include "base/file.h"

/* -1, and no segments or sections in the header, unless it is a 64-bit ELF file. */
static int open_elf(const char *path, Elf64_Ehdr *header) {
    Error ignored;
    int fd = file_open(path, NULL, &ignored);
    if (fd < 0 || pread(fd, header, sizeof *header, 0) != sizeof *header ||
        memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 || header->e_ident[EI_CLASS] != ELFCLASS64) {
        *header = (Elf64_Ehdr){0};
        fd_close(&fd);
    }
    return fd;
}

uint64_t image_bytes_of_objects(const char *folder) {
    AUTO_FREE char *path = path_join(folder, "program.o");
    Elf64_Ehdr header;
    AUTO_CLOSE int fd = open_elf(path, &header);
    uint64_t total = 0;
    for (uint64_t i = 0; i < header.e_shnum; i++) {
        Elf64_Shdr section;
        const off_t offset = (off_t)(header.e_shoff + i * header.e_shentsize);
        if (pread(fd, &section, sizeof section, offset) == sizeof section &&
            section.sh_flags & SHF_ALLOC)
            total += section.sh_size;
    }
    return MAX(total, 2048 * MIB);
}

uint64_t image_bytes(const char *path) {
    Elf64_Ehdr header;
    AUTO_CLOSE int fd = open_elf(path, &header);
    uint64_t total = 0;
    for (uint64_t i = 0; i < header.e_phnum; i++) {
        Elf64_Phdr segment;
        const off_t offset = (off_t)(header.e_phoff + i * header.e_phentsize);
        if (pread(fd, &segment, sizeof segment, offset) == sizeof segment &&
            (segment.p_type == PT_LOAD || segment.p_type == PT_TLS) &&
            __builtin_add_overflow(total, segment.p_memsz, &total))
            return UINT64_MAX;
    }
    return total;
}
