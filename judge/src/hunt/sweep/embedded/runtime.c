/* The sweep's runtime. Preloaded into a dynamically linked program, it runs that program on many
 * inputs in one process.
 *
 * It stands in for __libc_start_main, so it takes over before the program's constructors. There it
 * moves to a stack of its own and takes a snapshot of the memory. For each run it puts the memory
 * back, points the standard streams at the input and an empty output, and jumps into the real
 * __libc_start_main. The last exit handler, _exit and the crash handlers jump out again.
 *
 * Whatever is slow, short of memory or unforeseen ends the process, and the judge then gives that
 * input a fresh one. State in the kernel is not put back: hunt/sweep/imports.c keeps out the
 * programs that could change it. */
#include <dlfcn.h>
#include <errno.h>
#include <fenv.h>
#include <link.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

#include "hunt/sweep/embedded/need.h"
#include "hunt/sweep/embedded/runtime.h"
#include "hunt/sweep/embedded/snapshot.h"
#include "hunt/sweep/embedded/streams.h"

enum { STACK_BYTES = 64 * KIB, MOST_MAPPED = 64 };

typedef int StartMain(void *main, int argc, char **argv, void *init, void *fini, void *loader_fini,
                      void *stack_end);
EXPORT StartMain __libc_start_main;
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void __libc_free(void *memory);
void __cxa_finalize(void *object);
/* The constructor and destructor of std::ios_base::Init, if the program has the C++ library. */
EXPORT __attribute__((weak)) void _ZNSt8ios_base4InitC1Ev(void *object);
EXPORT __attribute__((weak)) void _ZNSt8ios_base4InitD1Ev(void *object);

/* Hooks and signal handlers take no context, and the runtime's own data is never put back. */
static struct {
    char own_stack[STACK_BYTES], signal_stack[STACK_BYTES];
    MemorySnapshot snapshot;
    char *frames;
    femode_t floating_point;
    int start_errno;
    jmp_buf into_program, out_of_program;
    ExchangeFile *exchange;
    volatile sig_atomic_t running, ticks, started_tick;
    int signal, exit_status;   /* of the last run */
    void *mapped[MOST_MAPPED]; /* live blocks that malloc mapped apart from the heap */
    size_t mapped_count;
} self; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

static _Noreturn void end_run(int signal, int exit_status) {
    need(self.running);
    self.running = false;
    self.signal = signal;
    self.exit_status = exit_status;
    _longjmp(self.out_of_program, 1);
}

EXPORT void _exit(int status) {
    end_run(0, status & 0xFF);
}

EXPORT void _Exit(int status) {
    _exit(status);
}

/* The loader's own would go through every library, which takes long and does nothing to be seen. */
static void run_destructors(void) {
    const struct link_map *program = _r_debug.r_map;
    void (**destructors)(void) = NULL;
    size_t count = 0;
    for (const ElfW(Dyn) *entry = program->l_ld; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_FINI_ARRAY) // NOLINTNEXTLINE(performance-no-int-to-ptr)
            destructors = (void (**)(void))(program->l_addr + entry->d_un.d_ptr);
        else if (entry->d_tag == DT_FINI_ARRAYSZ)
            count = entry->d_un.d_val / sizeof *destructors;
    }
    while (destructors && count > 0)
        destructors[--count]();
}

static void after_exit_handlers(int status, void *context) {
    (void)context;
    /* Newer C++ libraries flush their streams in a handler that is older than this one. */
    __cxa_finalize(NULL);
    fflush(NULL);
    _exit(status);
}

static void on_signal(int number, siginfo_t *info, void *context) {
    (void)context;
    if (number == SIGSEGV && snapshot_thaw(&self.snapshot, info->si_addr))
        return;
    if (number != SIGPROF)
        end_run(number, 0);
    self.ticks++;
    need(!self.running || self.ticks - self.started_tick < 2);
}

/* The runtime takes some of the address space, so a refusal here proves nothing. */
static void *allocated(void *memory) {
    if (!self.running)
        return memory;
    need(memory != NULL);
    if (memory > self.snapshot.heap_end && memory > sbrk(0)) {
        need(self.mapped_count < MOST_MAPPED);
        self.mapped[self.mapped_count++] = memory;
    }
    return memory;
}

static void *released(void *memory) {
    for (size_t i = 0; i < self.mapped_count; i++)
        if (self.mapped[i] == memory)
            self.mapped[i] = self.mapped[--self.mapped_count];
    return memory;
}

EXPORT void *malloc(size_t size) {
    return allocated(__libc_malloc(size));
}

EXPORT void *calloc(size_t nmemb, size_t size) {
    return allocated(__libc_calloc(nmemb, size));
}

EXPORT void *realloc(void *ptr, size_t size) {
    return allocated(__libc_realloc(released(ptr), size));
}

EXPORT void free(void *ptr) {
    __libc_free(released(ptr));
}

/* Kept out of line so that no caller's variable lives across the jumps. */
static __attribute__((noinline)) void enter_program(void) {
    if (_setjmp(self.out_of_program))
        return;
    self.started_tick = self.ticks;
    self.running = true;
    errno = self.start_errno;
    _longjmp(self.into_program, 1);
}

RunEnd run_once(Str input, uint32_t fill, bool hasty) {
    need(hasty || snapshot_look(&self.snapshot));
    need(snapshot_restore(&self.snapshot, fill) && fesetmode(&self.floating_point) == 0);
    streams_rewind(input);
    enter_program();
    while (self.mapped_count)
        __libc_free(self.mapped[--self.mapped_count]);
    const Str output = streams_output();
    return (RunEnd){self.signal, self.exit_status, {output.data, self.signal ? 0 : output.len}};
}

long faults_so_far(void) {
    need(snapshot_look(&self.snapshot));
    return self.snapshot.faults;
}

size_t bytes_in_use(void) {
    size_t bytes = 0;
    for (size_t i = 0; i < self.snapshot.used.count; i++)
        bytes += (size_t)(self.snapshot.used.items[i].end - self.snapshot.used.items[i].start);
    return bytes;
}

uint32_t ticks_so_far(void) {
    return (uint32_t)self.ticks;
}

static ExchangeFile *map_exchange(void) {
    ExchangeFile head;
    need(pread(EXCHANGE_FD, &head, sizeof head, 0) == sizeof head);
    ExchangeFile *exchange =
        mmap(NULL, head.bytes, PROT_READ | PROT_WRITE, MAP_SHARED, EXCHANGE_FD, 0);
    need(exchange != MAP_FAILED && close(EXCHANGE_FD) == 0);
    return exchange;
}

static void catch_signals(uint32_t tick_us) {
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGPROF};
    const stack_t stack = {.ss_sp = self.signal_stack, .ss_size = STACK_BYTES};
    /* Nothing is blocked in a handler, so jumping out of one leaves the mask as it was. */
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
    need(sigaltstack(&stack, NULL) == 0);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        need(sigaction(numbers[i], &action, NULL) == 0);
    const struct timeval tick = {.tv_usec = tick_us};
    need(setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL) == 0);
}

static void sweep(void) {
    need(fegetmode(&self.floating_point) == 0 && snapshot_find(&self.snapshot, self.frames));
    self.exchange = map_exchange();
    streams_open(self.exchange);
    catch_signals(self.exchange->tick_us);
    need(snapshot_take(&self.snapshot));
    self.exchange->state = EXCHANGE_WORKING;
    self.exchange->state = run_rows(self.exchange);
    leave();
}

/* Out of line, so that its frame marks where the caller's ends. */
static __attribute__((noinline)) void sweep_on_own_stack(void) {
    ucontext_t context;
    self.frames = __builtin_frame_address(0);
    need(getcontext(&context) == 0);
    context.uc_stack = (stack_t){.ss_sp = self.own_stack, .ss_size = STACK_BYTES};
    makecontext(&context, sweep, 0);
    setcontext(&context);
    leave();
}

/* Does once what every run would begin with, and no program can tell from its own doing. */
static void warm_up(void) {
    /* Too big for malloc's caches, so it goes back whole, but for the size word just after it. */
    enum { BLOCK_BYTES = 2048 - sizeof(size_t) };
    char *block = __libc_malloc(BLOCK_BYTES);
    need(block != NULL);
    __libc_free(block);
    memset(block + BLOCK_BYTES, 0, sizeof(size_t));
    /* The standard streams are made once and never destroyed. */
    if (_ZNSt8ios_base4InitC1Ev && _ZNSt8ios_base4InitD1Ev) {
        char object;
        _ZNSt8ios_base4InitC1Ev(&object);
        _ZNSt8ios_base4InitD1Ev(&object);
    }
}

int __libc_start_main(void *main, int argc, char **argv, void *init, void *fini, void *loader_fini,
                      void *stack_end) {
    (void)loader_fini;
    self.start_errno = errno;
    StartMain *start_main = (StartMain *)dlsym(RTLD_NEXT, "__libc_start_main");
    need(start_main != NULL && on_exit(after_exit_handlers, NULL) == 0);
    warm_up();
    if (!_setjmp(self.into_program))
        sweep_on_own_stack();
    return start_main(main, argc, argv, init, fini, (void *)run_destructors, stack_end);
}
