#include "hunt/sweep/embedded/snapshot.h"

#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#include <wchar.h>

#include "base/bytes.h"

enum {
    PAGES_AT_ONCE = 4096,
    /* Different inputs may touch different pages, so a large set of them is dropped at times. */
    MANY_USED_BYTES = MIB,
    ROUNDS_BETWEEN_DROPS = 64,
    MOST_GROWN_BYTES = MIB,
};

static size_t span_bytes(MemoryRange span) {
    return (size_t)(span.end - span.start);
}

static bool span_holds(MemoryRange span, const char *address) {
    return address >= span.start && address < span.end;
}

static size_t spans_bytes(const MemoryRanges *spans) {
    size_t bytes = 0;
    for (size_t i = 0; i < spans->count; i++)
        bytes += span_bytes(spans->items[i]);
    return bytes;
}

static bool spans_add(MemoryRanges *spans, MemoryRange span) {
    if (spans->count == MOST_SPANS)
        return false;
    if (span.start < span.end)
        spans->items[spans->count++] = span;
    return true;
}

static char *page_of(const MemorySnapshot *snapshot, uintptr_t address) {
    return (char *)(address & ~(snapshot->page_bytes - 1)); // NOLINT(performance-no-int-to-ptr)
}

static char *page_end(const MemorySnapshot *snapshot, uintptr_t address) {
    return page_of(snapshot, address + snapshot->page_bytes - 1);
}

static bool is_known(const MemorySnapshot *snapshot, const char *page) {
    for (size_t i = 0; i < snapshot->areas.count; i++)
        if (span_holds(snapshot->areas.items[i], page))
            return true;
    return false;
}

/* Goes down from `end` through mapped pages that are in no area yet. */
static char *lowest_mapped(const MemorySnapshot *snapshot, char *end) {
    unsigned char resident;
    while (!is_known(snapshot, end - 1) && mincore(end - snapshot->page_bytes, 1, &resident) == 0)
        end -= snapshot->page_bytes;
    return end;
}

/* Has the kernel copy a byte out and in again, since that fails where a store would crash. */
static bool is_new_and_writable(const MemorySnapshot *snapshot, char *page) {
    return !is_known(snapshot, page) && pwrite(STDOUT_FILENO, page, 1, 0) == 1 &&
           pread(STDOUT_FILENO, page, 1, 0) == 1;
}

static char *writable_end(const MemorySnapshot *snapshot, char *page) {
    while (is_new_and_writable(snapshot, page))
        page += snapshot->page_bytes;
    return page;
}

/* No table lists the memory that the loader took for itself, so feel for its edges. */
static bool add_area_around(MemorySnapshot *snapshot, uintptr_t address) {
    MemoryRange area = {.start = page_of(snapshot, address)};
    area.end = writable_end(snapshot, area.start);
    while (area.start < area.end && is_new_and_writable(snapshot, area.start - 1))
        area.start -= snapshot->page_bytes;
    return spans_add(&snapshot->areas, area);
}

static int add_segments(struct dl_phdr_info *object, size_t size, void *context) {
    (void)size;
    MemorySnapshot *snapshot = context;
    const size_t page_bytes = snapshot->page_bytes;
    const ElfW(Phdr) *const first = object->dlpi_phdr, *const last = first + object->dlpi_phnum;
    MemoryRange sealed = {0};
    for (const ElfW(Phdr) *header = first; header < last; header++) {
        const uintptr_t start = object->dlpi_addr + header->p_vaddr;
        if (header->p_type == PT_GNU_RELRO)
            sealed =
                (MemoryRange){page_of(snapshot, start), page_of(snapshot, start + header->p_memsz)};
    }
    for (const ElfW(Phdr) *header = first; header < last; header++) {
        if (header->p_type != PT_LOAD || !(header->p_flags & PF_W))
            continue;
        const uintptr_t start = object->dlpi_addr + header->p_vaddr;
        MemoryRange area = {page_of(snapshot, start), page_end(snapshot, start + header->p_memsz)};
        if (span_holds(sealed, area.start))
            area.start = sealed.end;
        /* Pages that come from the file are not blank, touched or not. */
        for (char *page = area.start; (uintptr_t)page < start + header->p_filesz;
             page += page_bytes)
            (void)*(volatile char *)page;
        if (!spans_add(&snapshot->areas, area))
            return 1;
    }
    return 0;
}

static bool find_areas(MemorySnapshot *snapshot) {
    if (dl_iterate_phdr(add_segments, snapshot) != 0)
        return false;
    char *heap_end = page_end(snapshot, (uintptr_t)snapshot->heap_end);
    char *frames = page_of(snapshot, (uintptr_t)snapshot->frames);
    snapshot->stack = (MemoryRange){lowest_mapped(snapshot, frames), frames};
    bool fits =
        spans_add(&snapshot->areas, (MemoryRange){lowest_mapped(snapshot, heap_end), heap_end}) &&
        spans_add(&snapshot->areas, (MemoryRange){frames, writable_end(snapshot, frames)}) &&
        add_area_around(snapshot, (uintptr_t)&errno) &&
        add_area_around(snapshot, (uintptr_t)pthread_self());
    for (const struct link_map *object = _r_debug.r_map; object && fits; object = object->l_next)
        fits = add_area_around(snapshot, (uintptr_t)object);
    return fits;
}

typedef bool RunVisitor(MemorySnapshot *snapshot, MemoryRange run, bool resident);

/* Splits `span` into runs of pages that are all in memory or all not. */
static bool each_run(MemorySnapshot *snapshot, MemoryRange span, RunVisitor *visit) {
    const size_t page_bytes = snapshot->page_bytes;
    unsigned char resident[PAGES_AT_ONCE];
    while (span.start < span.end) {
        const size_t pages = MIN(span_bytes(span) / page_bytes, PAGES_AT_ONCE);
        if (mincore(span.start, pages * page_bytes, resident) != 0)
            return false;
        for (size_t from = 0, to = 0; from < pages; from = to) {
            while (to < pages && (resident[to] & 1) == (resident[from] & 1))
                to++;
            const MemoryRange run = {span.start + from * page_bytes, span.start + to * page_bytes};
            if (!visit(snapshot, run, resident[from] & 1))
                return false;
        }
        span.start += pages * page_bytes;
    }
    return true;
}

static bool drop(MemoryRange span) {
    return madvise(span.start, span_bytes(span), MADV_DONTNEED) == 0;
}

static bool sort_run(MemorySnapshot *snapshot, MemoryRange run, bool resident) {
    /* One huge page would be 2 MB to clear for each input. Not every kernel has them. */
    madvise(run.start, span_bytes(run), MADV_NOHUGEPAGE);
    return spans_add(resident ? &snapshot->kept : &snapshot->blank, run);
}

static bool note_run(MemorySnapshot *snapshot, MemoryRange run, bool resident) {
    return !resident || spans_add(&snapshot->used, run) || drop(run);
}

bool snapshot_find(MemorySnapshot *snapshot, char *frames) {
    snapshot->page_bytes = (size_t)getpagesize();
    snapshot->frames = frames;
    snapshot->heap_end = sbrk(0);
    return find_areas(snapshot) && drop(snapshot->stack);
}

/* The kernel cannot thaw a page, so the program's data and heap, which it may read into, stay
 * writable. */
static bool freeze(MemorySnapshot *snapshot, MemoryRange run, const char *copy) {
    if (run.start >= (char *)snapshot->heap_end)
        return mprotect(run.start, span_bytes(run), PROT_READ) == 0;
    for (size_t at = 0; at < span_bytes(run); at += snapshot->page_bytes)
        snapshot->thawed[snapshot->thawed_count++] = (Original){run.start + at, copy + at};
    return true;
}

bool snapshot_thaw(MemorySnapshot *snapshot, const void *address) {
    char *page = page_of(snapshot, (uintptr_t)address);
    for (size_t i = 0; i < snapshot->thawed_count; i++)
        if (snapshot->thawed[i].page == page)
            return false;
    const char *copy = snapshot->copies;
    for (size_t i = 0; i < snapshot->kept.count; i++) {
        const MemoryRange run = snapshot->kept.items[i];
        if (span_holds(run, page)) {
            snapshot->thawed[snapshot->thawed_count++] =
                (Original){page, copy + (page - run.start)};
            return mprotect(page, snapshot->page_bytes, PROT_READ | PROT_WRITE) == 0;
        }
        copy += span_bytes(run);
    }
    return false;
}

bool snapshot_take(MemorySnapshot *snapshot) {
    for (size_t i = 0; i < snapshot->areas.count; i++) {
        const MemoryRange area = snapshot->areas.items[i];
        const bool ours = span_holds(area, (const char *)snapshot);
        if (!ours && !each_run(snapshot, area, sort_run))
            return false;
    }
    const size_t bytes = spans_bytes(&snapshot->kept);
    if (bytes > MOST_KEPT_BYTES)
        return false;
    char *copy = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (copy == MAP_FAILED)
        return false;
    snapshot->copies = copy;
    for (size_t i = 0; i < snapshot->kept.count; i++) {
        const MemoryRange run = snapshot->kept.items[i];
        memcpy(copy, run.start, span_bytes(run));
        if (!freeze(snapshot, run, copy))
            return false;
        copy += span_bytes(run);
    }
    return mprotect(snapshot->copies, bytes, PROT_READ) == 0;
}

static bool find_used(MemorySnapshot *snapshot) {
    snapshot->used.count = 0;
    snapshot->stack.start = lowest_mapped(snapshot, snapshot->stack.start);
    bool found = each_run(snapshot, snapshot->stack, note_run) &&
                 each_run(snapshot, snapshot->grown, note_run);
    for (size_t i = 0; i < snapshot->blank.count && found; i++)
        found = each_run(snapshot, snapshot->blank.items[i], note_run);
    return found;
}

/* Most runs grow the heap as the last one did, and new pages cost far more than clearing old ones.
 * So a small growth stays mapped, though malloc forgets it and asks for it again. */
static bool settle_heap(MemorySnapshot *snapshot) {
    char *const end = sbrk(0);
    MemoryRange grown = {page_end(snapshot, (uintptr_t)snapshot->heap_end),
                         page_end(snapshot, (uintptr_t)end)};
    if (grown.end <= grown.start || span_bytes(grown) > MOST_GROWN_BYTES) {
        grown = (MemoryRange){0};
        if ((end != snapshot->heap_end || snapshot->grown.end) && brk(snapshot->heap_end) != 0)
            return false;
    }
    if (grown.end == snapshot->grown.end)
        return true;
    snapshot->grown = grown;
    return find_used(snapshot);
}

/* A page comes into use only by a fault. */
bool snapshot_look(MemorySnapshot *snapshot) {
    struct rusage usage;
    if (getrusage(RUSAGE_THREAD, &usage) != 0)
        return false;
    const long before = snapshot->faults;
    snapshot->faults = usage.ru_minflt + usage.ru_majflt;
    return settle_heap(snapshot) && (snapshot->faults == before || find_used(snapshot));
}

static void fill_span(MemoryRange span, uint32_t fill) {
    if (fill == (fill & 0xFF) * 0x01010101U)
        memset(span.start, (int)(fill & 0xFF), span_bytes(span));
    else
        wmemset((wchar_t *)(void *)span.start, (wchar_t)fill, span_bytes(span) / sizeof(wchar_t));
}

bool snapshot_restore(MemorySnapshot *snapshot, uint32_t fill) {
    if (!settle_heap(snapshot))
        return false;
    /* A dropped page comes back as zeros, which suits only that fill. */
    const bool dropping = fill == 0 && ++snapshot->rounds % ROUNDS_BETWEEN_DROPS == 0 &&
                          spans_bytes(&snapshot->used) > MANY_USED_BYTES;
    for (size_t i = 0; i < snapshot->used.count; i++) {
        const MemoryRange run = snapshot->used.items[i];
        if (!dropping || !drop(run))
            fill_span(run, span_holds(snapshot->stack, run.start) ? fill : 0);
    }
    for (size_t i = 0; i < snapshot->thawed_count; i++)
        memcpy(snapshot->thawed[i].page, snapshot->thawed[i].copy, snapshot->page_bytes);
    fill_span((MemoryRange){snapshot->stack.end, snapshot->frames}, fill);
    return true;
}
