/* Built into a program under AddressSanitizer, to tell of the blocks that it never frees.
 * LeakSanitizer would need ptrace and a thread, which a confined program does not get.
 *
 * The sanitizer's hooks keep a table of the live blocks. When the program ends, a block counts if
 * the program's own code asked for it, and not a library for its buffers. All is reported on
 * descriptor 3. This file is compiled as C or as C++, of any standard and with the problem's flags,
 * so it includes nothing and names the functions that it needs by their symbols. */

#define UNCHECKED __attribute__((no_sanitize_address))

typedef unsigned long MachineWord;

typedef struct LiveBlock {
    struct LiveBlock *next;
    MachineWord address, serial;
    MachineWord site; /* the program's call of a library function that allocates for it; or 0 */
} LiveBlock;

enum { BUCKETS = 1 << 20, BLOCKS_AT_ONCE = 1 << 16, FRAMES = 16, TEXT_BYTES = 1024, REPORT = 3 };

void install_hooks(void (*)(MachineWord, MachineWord),
                   void (*)(MachineWord)) __asm__("__sanitizer_install_malloc_and_free_hooks");
void set_report_fd(MachineWord) __asm__("__sanitizer_set_report_fd");
void symbolize(MachineWord, const char *, char *, MachineWord) __asm__("__sanitizer_symbolize_pc");
MachineWord allocation_stack(MachineWord, MachineWord *, MachineWord,
                             int *) __asm__("__asan_get_alloc_stack");
void *map_memory(void *, MachineWord, int, int, int, long) __asm__("mmap64");
long write_bytes(int, const void *, MachineWord, long) __asm__("pwrite64");
long seek(int, long, int) __asm__("lseek64");
extern const char code_start[] __asm__("__executable_start");
extern const char code_end[] __asm__("__etext");

/* NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): the hooks have no context */
static struct {
    LiveBlock **buckets, *spare;
    MachineWord serial;
    int exiting, status;
} self;
/* NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables) */

UNCHECKED static void *new_memory(MachineWord bytes) {
    return map_memory(0, bytes, 3, 0x22, -1, 0); /* private, anonymous, to read and write */
}

UNCHECKED static LiveBlock **bucket_of(MachineWord address) {
    return &self.buckets[((address >> 4) ^ (address >> 24)) % BUCKETS];
}

UNCHECKED static void on_allocate(MachineWord address, MachineWord bytes) {
    LiveBlock *block;
    (void)bytes;
    if (!self.spare) {
        int i;
        self.spare = (LiveBlock *)new_memory(BLOCKS_AT_ONCE * sizeof(LiveBlock));
        for (i = 1; i < BLOCKS_AT_ONCE; i++)
            self.spare[i - 1].next = &self.spare[i];
    }
    block = self.spare;
    self.spare = block->next;
    block->address = address;
    block->serial = self.serial++;
    block->site = 0;
    block->next = *bucket_of(address);
    *bucket_of(address) = block;
}

UNCHECKED static void on_free(MachineWord address) {
    LiveBlock **link = bucket_of(address), *block;
    while (*link && (*link)->address != address)
        link = &(*link)->next;
    if (!(block = *link))
        return;
    *link = block->next;
    block->next = self.spare;
    self.spare = block;
}

/* A student may well define `write` or `strlen`, so neither is used. */
UNCHECKED static void say(const char *text) {
    const volatile char *end = text;
    while (*end)
        end++;
    seek(REPORT, write_bytes(REPORT, text, (MachineWord)(end - text), seek(REPORT, 0, 1)), 1);
}

UNCHECKED static void say_frame(MachineWord code) {
    static char text[TEXT_BYTES];
    symbolize(code, "@@ %s:%l\n", text, sizeof text);
    say(text);
}

UNCHECKED static int is_own_code(MachineWord code) {
    return code >= (MachineWord)code_start && code < (MachineWord)code_end;
}

/* `exit` runs no destructors of local objects, so after it what `new` gave proves nothing. */
UNCHECKED static int is_excused(MachineWord allocator) {
    static char name[TEXT_BYTES];
    static MachineWord known;
    if (self.exiting && allocator != known)
        symbolize(known = allocator, "%f", name, sizeof name);
    /* `operator new`, its mangled name, or none, since Clang's runtime cannot name code by itself.
     */
    return self.exiting && (name[0] == 'o' || name[1] == 'Z' || name[0] == '<' || !name[0]);
}

UNCHECKED static int is_leak(const LiveBlock *block) {
    MachineWord frames[2];
    int thread;
    return block->site || (allocation_stack(block->address, frames, 2, &thread) == 2 &&
                           is_own_code(frames[1]) && !is_excused(frames[0]));
}

/* It runs after the program's own destructors and exit handlers. */
UNCHECKED __attribute__((destructor(101))) static void report_oldest_leak(void) {
    const LiveBlock *block;
    LiveBlock oldest = {0, 0, ~0UL, 0};
    MachineWord frames[FRAMES], count, i;
    int thread;
    for (i = 0; i < BUCKETS && !self.status; i++)
        for (block = self.buckets[i]; block; block = block->next)
            if (block->serial < oldest.serial && is_leak(block))
                oldest = *block;
    if (!oldest.address)
        return;
    say("==ERROR: AddressSanitizer: leak\n");
    if (oldest.site)
        say_frame(oldest.site);
    count = allocation_stack(oldest.address, frames, FRAMES, &thread);
    for (i = 1; i < count; i++)
        say_frame(frames[i]);
}

UNCHECKED __attribute__((constructor(101))) static void start_counting(void) {
    self.buckets = (LiveBlock **)new_memory(BUCKETS * sizeof(LiveBlock *));
    set_report_fd(REPORT);
    install_hooks(on_allocate, on_free);
    say("counting\n");
}

/* The linker sends the program's calls of these functions here. */

void real_exit(int) __asm__("__real_exit");
void wrapped_exit(int status) __asm__("__wrap_exit");
UNCHECKED void wrapped_exit(int status) {
    self.exiting = 1;
    self.status = status;
    real_exit(status);
}

void real_quit(int) __asm__("__real__exit");
void wrapped_quit(int status) __asm__("__wrap__exit");
UNCHECKED void wrapped_quit(int status) {
    self.exiting = 1;
    self.status = status;
    report_oldest_leak();
    real_quit(status);
}

/* Of the blocks that these allocate, only the line's is the program's: not the stream's buffer. */
UNCHECKED static void claim(const MachineWord *line, MachineWord since, MachineWord site) {
    LiveBlock *block;
    if (self.serial == since) /* as with a student's own `getline`, whose arguments may differ */
        return;
    for (block = *bucket_of(*line); block; block = block->next)
        if (block->address == *line && block->serial >= since)
            block->site = site;
}

#define WRAP_ALLOCATING(name)                                                                      \
    long real_##name(MachineWord *, MachineWord, MachineWord,                                      \
                     MachineWord) __asm__("__real_" #name);                                        \
    long wrapped_##name(MachineWord *, MachineWord, MachineWord,                                   \
                        MachineWord) __asm__("__wrap_" #name);                                     \
    UNCHECKED long wrapped_##name(MachineWord *line, MachineWord a, MachineWord b,                 \
                                  MachineWord c) {                                                 \
        const MachineWord since = self.serial;                                                     \
        const long result = real_##name(line, a, b, c);                                            \
        claim(line, since, (MachineWord)__builtin_return_address(0));                              \
        return result;                                                                             \
    }

WRAP_ALLOCATING(getline)
WRAP_ALLOCATING(getdelim)
