/* Goes in front of a student's source, into which instrument.c has put calls of these functions.
 * It must compile as C89 and as C++, so it includes no header and takes the C library's functions
 * under names of its own. trace.h describes its settings and the records that it writes.
 *
 * It keeps a stack of the loops and calls that are under way. Each turn or call is a step. Whenever
 * the count of steps doubles, it reports where the time has gone, and looks whether that loop comes
 * back to a state that it has been in. */

extern int judge_dprintf(int, const char *, ...) __asm__("dprintf");
extern int judge_sscanf(const char *, const char *, ...) __asm__("sscanf");
extern char *judge_getenv(const char *) __asm__("getenv");
extern int judge_fflush(void *) __asm__("fflush");
extern int judge_feof(void *) __asm__("feof");
extern long judge_ftell(void *) __asm__("ftell");
extern long judge_lseek(int, long, int) __asm__("lseek");
extern long judge_pread(int, void *, long, long) __asm__("pread");
extern void judge_exit(int) __asm__("_exit");
extern void *judge_signal(int, void (*)(int)) __asm__("signal");
extern int judge_setitimer(int, const long *, void *) __asm__("setitimer");
extern int judge_mallopt(int, int) __asm__("mallopt");
extern char *judge_sbrk(long) __asm__("sbrk");
typedef struct {
    int bytes, others[9];
} JudgeHeap;
extern JudgeHeap judge_mallinfo(void) __asm__("mallinfo");
/* NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): its calls have no context */
extern void *judge_stdin __asm__("stdin");
extern void *judge_stdout __asm__("stdout");
extern char *judge_stack_end __asm__("__libc_stack_end");
extern char judge_data_start[] __asm__("__data_start");
extern char judge_data_end[] __asm__("_end");

enum {
    JUDGE_FRAMES = 1 << 16,
    JUDGE_SITES = 1024,
    JUDGE_CASES = 1 << 14,
    JUDGE_ARGUMENTS = 6,
    JUDGE_LATE_READS = 8,
    JUDGE_COMPARED_TURNS = 16,
    JUDGE_HASHED_BYTES = 1 << 25
};

typedef long JudgeDepth;

/* One function with one list of arguments. */
typedef struct {
    long site, arguments[JUDGE_ARGUMENTS], repeats, active;
} JudgeCase;

typedef struct {
    long site, first_step, turns, late_reads;
    JudgeCase *call; /* 0 for a loop */
} JudgeFrame;

static struct {
    long most_steps, byte, junk; /* the settings */
    long steps, next_report, depth, hashed_bytes, failed_scan;
    long watched_depth, watched_turns; /* the loop whose states are being compared */
    unsigned long watched_state;
    long site_steps[JUDGE_SITES], site_active[JUDGE_SITES];
    JudgeFrame frames[JUDGE_FRAMES];
    JudgeCase cases[JUDGE_CASES], other_case;
} judge_trace;
/* NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables) */

static JudgeFrame *judge_frame(long depth) {
    return &judge_trace.frames[depth < JUDGE_FRAMES ? depth : JUDGE_FRAMES - 1];
}

static void judge_report_recursion(long site) {
    const JudgeCase *most = &judge_trace.other_case, *at;
    for (at = judge_trace.cases; at < judge_trace.cases + JUDGE_CASES; at++)
        if (at->site == site && (most->site != site || at->repeats > most->repeats))
            most = at;
    judge_dprintf(3, "recursion %ld %ld %ld %ld %ld %ld %ld %ld %ld %ld\n", site,
                  judge_trace.site_steps[site], most->repeats, most->active, most->arguments[0],
                  most->arguments[1], most->arguments[2], most->arguments[3], most->arguments[4],
                  most->arguments[5]);
}

/* The time has gone into the innermost loop or call that has lasted for most of the steps. */
static void judge_report(void) {
    long depth = judge_trace.depth, site, busiest = 0;
    const JudgeFrame *frame;
    while (depth && judge_frame(depth)->first_step > judge_trace.steps / 2)
        depth--;
    frame = judge_frame(depth);
    for (site = 1; site < JUDGE_SITES; site++)
        if (judge_trace.site_steps[site] > judge_trace.site_steps[busiest])
            busiest = site;
    judge_dprintf(3, "loop %ld %ld %ld %ld %d\n", frame->call ? 0 : frame->site, frame->turns,
                  busiest, judge_trace.site_steps[busiest], judge_feof(judge_stdin));
    for (site = 1; site < JUDGE_SITES && frame->turns < judge_trace.steps / 1000; site++)
        if (judge_trace.site_active[site] > 1 &&
            judge_trace.site_steps[site] > judge_trace.steps / 100)
            judge_report_recursion(site);
    judge_trace.watched_depth = frame->call ? 0 : depth;
    judge_trace.watched_turns = 0;
}

static void judge_stop(int by_clock) {
    judge_report();
    judge_dprintf(3, "stopped %d\n", by_clock);
    judge_exit(0);
}

static void judge_step(long site) {
    judge_trace.site_steps[site]++;
    if (++judge_trace.steps < judge_trace.next_report)
        return;
    if (judge_trace.steps >= judge_trace.most_steps)
        judge_stop(0);
    judge_report();
    judge_trace.next_report *= 2;
    if (judge_trace.next_report > judge_trace.most_steps)
        judge_trace.next_report = judge_trace.most_steps;
}

static unsigned long judge_hash(unsigned long hash, const char *from, const char *end) {
    judge_trace.hashed_bytes += end - from;
    for (; from < end && judge_trace.hashed_bytes < JUDGE_HASHED_BYTES; from++)
        hash = (hash ^ (unsigned char)*from) * 0x100000001B3UL;
    return hash;
}

/* The state is the stack, the globals, the heap and the place in the input. */
static void judge_compare_memory(long site) {
    const char *stack = (const char *)__builtin_frame_address(0);
    const char *heap_end = judge_sbrk(0);
    unsigned long state = (unsigned long)(judge_ftell(judge_stdin) + judge_lseek(0, 0, 1));
    judge_fflush(judge_stdout);
    state = judge_hash(state, stack, judge_stack_end);
    state = judge_hash(state, judge_data_start, (const char *)&judge_trace);
    state = judge_hash(state, (const char *)(&judge_trace + 1), judge_data_end);
    state = judge_hash(state, heap_end - judge_mallinfo().bytes, heap_end);
    if (judge_trace.hashed_bytes >= JUDGE_HASHED_BYTES ||
        judge_trace.watched_turns > JUDGE_COMPARED_TURNS) {
        judge_trace.watched_depth = 0;
    } else if (!judge_trace.watched_turns++) {
        judge_trace.watched_state = state;
    } else if (state == judge_trace.watched_state) {
        judge_dprintf(3, "cycle %ld\n", site);
        judge_stop(0);
    }
}

/* A variable may live in a register, so this puts them all on the stack. */
static void judge_compare_state(long site) {
    __builtin_unwind_init();
    judge_compare_memory(site);
}

JudgeDepth judge_enter_loop(long site) {
    JudgeFrame *frame = judge_frame(++judge_trace.depth);
    frame->site = site;
    frame->first_step = judge_trace.steps;
    frame->turns = frame->late_reads = 0;
    frame->call = 0;
    return judge_trace.depth;
}

void judge_turn(void) {
    JudgeFrame *frame = judge_frame(judge_trace.depth);
    frame->turns++;
    if (judge_trace.depth == judge_trace.watched_depth)
        judge_compare_state(frame->site);
    judge_step(frame->site);
}

JudgeDepth judge_enter_call(long site, long a, long b, long c, long d, long e, long f) {
    unsigned long hash = (unsigned long)site;
    long arguments[JUDGE_ARGUMENTS], i;
    JudgeCase *call;
    arguments[0] = a, arguments[1] = b, arguments[2] = c;
    arguments[3] = d, arguments[4] = e, arguments[5] = f;
    for (i = 0; i < JUDGE_ARGUMENTS; i++)
        hash = (hash + (unsigned long)arguments[i]) * 0x9E3779B97F4A7C15UL;
    call = &judge_trace.cases[(hash >> 40) % JUDGE_CASES];
    if (!call->site) {
        call->site = site;
        __builtin_memcpy(call->arguments, arguments, sizeof arguments);
    } else if (call->site != site ||
               __builtin_memcmp(call->arguments, arguments, sizeof arguments) != 0) {
        call = &judge_trace.other_case;
    }
    call->active++;
    judge_trace.site_active[site]++;
    judge_frame(judge_enter_loop(site))->call = call;
    judge_step(site);
    if (judge_trace.depth == JUDGE_FRAMES - 1 && call->site && call->active > JUDGE_FRAMES / 64) {
        call->repeats = judge_trace.steps;
        judge_stop(0);
    }
    return judge_trace.depth;
}

/* Only a call that took some work counts as a repeat. */
void judge_leave(const JudgeDepth *depth) {
    const JudgeFrame *frame = judge_frame(*depth);
    if (frame->call) {
        frame->call->active--;
        frame->call->repeats += frame->call->site && judge_trace.steps - frame->first_step > 4;
        judge_trace.site_active[frame->site]--;
    } else if (frame->late_reads >= JUDGE_LATE_READS) {
        judge_dprintf(3, "left %ld\n", frame->site);
    }
    if (*depth == judge_trace.watched_depth)
        judge_trace.watched_depth = 0;
    judge_trace.depth = *depth - 1;
}

/* Counts a read that got nothing against the loops around it. */
static void judge_count_late_read(long site, int at_end) {
    long depth;
    for (depth = judge_trace.depth; depth && depth > judge_trace.depth - 4; depth--) {
        JudgeFrame *frame = judge_frame(depth);
        if (!frame->call && frame->late_reads < frame->turns &&
            ++frame->late_reads == JUDGE_LATE_READS)
            judge_dprintf(3, "starved %ld %ld %d\n", frame->site, site, at_end);
    }
}

int judge_read(long site, int result) {
    if (judge_feof(judge_stdin))
        judge_count_late_read(site, 1);
    return result;
}

int judge_scanned(long site, int wanted, int result) {
    if (result < wanted && !judge_trace.failed_scan++)
        judge_dprintf(3, "scan %ld %d %d %d\n", site, result, wanted, judge_feof(judge_stdin));
    if (result <= 0 && wanted)
        judge_count_late_read(site, judge_feof(judge_stdin));
    return result;
}

/* Site 0 comes before each print, and stands for whatever printed since the last one. */
long judge_printed(long site, long result) {
    if (judge_trace.byte < 0)
        return result;
    judge_fflush(judge_stdout);
    if (judge_lseek(1, 0, 1) > judge_trace.byte) {
        judge_dprintf(3, "printed %ld\n", site);
        judge_exit(0);
    }
    return result;
}

/* Junk in a string is the input's own characters, which the program is likely to react to. */
void *judge_fill(long site, void *variable, unsigned long size, int is_text) {
    const int junk = judge_trace.junk == site || judge_trace.junk < 0;
    char *const bytes = (char *)variable;
    unsigned long i;
    long known;
    if (size > 1 << 22)
        return 0;
    __builtin_memset(bytes, junk ? 0x55 : 0, size);
    known = junk && is_text ? judge_pread(0, bytes, (long)size, 0) : 0;
    for (i = (unsigned long)known; known > 0 && i < size; i++)
        bytes[i] = bytes[i - (unsigned long)known];
    return 0;
}

__attribute__((__constructor__(101))) static void judge_start(void) {
    enum { VIRTUAL_TIMER = 1, VIRTUAL_ALARM = 26, MOST_MAPPINGS = -4 };
    const char *settings = judge_getenv("JUDGE_TRACE");
    long timer[4] = {0, 0, 0, 0};
    judge_sscanf(settings ? settings : "", "%ld %ld %ld %ld %ld", &judge_trace.most_steps,
                 &judge_trace.byte, &judge_trace.junk, &timer[2], &timer[3]);
    judge_trace.next_report = 1024;
    judge_mallopt(MOST_MAPPINGS, 0); /* so that the heap is in one piece */
    judge_signal(VIRTUAL_ALARM, judge_stop);
    judge_setitimer(VIRTUAL_TIMER, timer, 0);
}
