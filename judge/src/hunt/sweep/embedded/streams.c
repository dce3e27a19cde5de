#include "hunt/sweep/embedded/streams.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>

#include "hunt/sweep/embedded/need.h"

enum { STREAMS = 3, OPERATIONS = 21 /* in glibc's table */ };

/* The operations under glibc's FILE that make system calls. */
typedef ssize_t Read(FILE *stream, void *bytes, ssize_t most);
typedef ssize_t Write(FILE *stream, const void *bytes, ssize_t count);
typedef off64_t Seek(FILE *stream, off64_t offset, int whence);
typedef int Stat(FILE *stream, void *status);

static struct {
    ExchangeFile *exchange;
    bool in_memory;
    /* With real descriptors. */
    int duplicates[STREAMS]; /* since the program may close its own */
    const char *printed;     /* standard output, mapped */
    off_t printed_end;
    /* In memory. */
    Str input;
    size_t input_at, output_bytes;
    char output[MOST_RUN_OUTPUT];
    struct stat status[STREAMS];
    Read *read;
    Write *write;
    Seek *seek;
    Stat *stat;
} self; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): hooks take no context

static bool is_served(int fd, int standard) {
    return self.in_memory && fd == standard;
}

static ssize_t take_input(void *bytes, size_t most) {
    const size_t count = MIN(most, self.input.len - self.input_at);
    memcpy(bytes, self.input.data + self.input_at, count);
    self.input_at += count;
    return (ssize_t)count;
}

static ssize_t keep_output(const void *bytes, size_t count) {
    need(count <= sizeof self.output - self.output_bytes);
    if (count)
        memcpy(self.output + self.output_bytes, bytes, count);
    self.output_bytes += count;
    return (ssize_t)count;
}

/* After sync_with_stdio(false), the C++ library goes past stdio with the next calls. The runtime
 * must not call them by name: many a program has a `read` of its own. */

EXPORT ssize_t read(int fd, void *buf, size_t nbytes) {
    return is_served(fd, STDIN_FILENO) ? take_input(buf, nbytes)
                                       : syscall(SYS_read, fd, buf, nbytes);
}

EXPORT ssize_t write(int fd, const void *buf, size_t n) {
    return is_served(fd, STDOUT_FILENO) ? keep_output(buf, n) : syscall(SYS_write, fd, buf, n);
}

EXPORT ssize_t writev(int fd, const struct iovec *iovec, int count) {
    if (!is_served(fd, STDOUT_FILENO))
        return syscall(SYS_writev, fd, iovec, count);
    ssize_t written = 0;
    for (int i = 0; i < count; i++)
        written += keep_output(iovec[i].iov_base, iovec[i].iov_len);
    return written;
}

static off_t seek_unserved(int fd, off_t offset, int whence) {
    need(!is_served(fd, STDIN_FILENO) && !is_served(fd, STDOUT_FILENO));
    return syscall(SYS_lseek, fd, offset, whence);
}

EXPORT off_t lseek(int fd, off_t offset, int whence) __attribute__((alias("seek_unserved")));
EXPORT off64_t lseek64(int fd, off64_t offset, int whence) __attribute__((alias("seek_unserved")));

EXPORT int ioctl(int fd, unsigned long request, ...) {
    va_list arguments;
    va_start(arguments, request);
    int *answer = va_arg(arguments, int *);
    va_end(arguments);
    if (!is_served(fd, STDIN_FILENO) || request != FIONREAD)
        return (int)syscall(SYS_ioctl, fd, request, answer);
    *answer = (int)(self.input.len - self.input_at);
    return 0;
}

static ssize_t read_memory(FILE *stream, void *bytes, ssize_t most) {
    return stream->_fileno == STDIN_FILENO ? take_input(bytes, (size_t)most)
                                           : self.read(stream, bytes, most);
}

static ssize_t write_memory(FILE *stream, const void *bytes, ssize_t count) {
    return stream->_fileno == STDOUT_FILENO ? keep_output(bytes, (size_t)count)
                                            : self.write(stream, bytes, count);
}

/* fflush(stdin) and setvbuf step back over what was read ahead. */
static off64_t seek_memory(FILE *stream, off64_t offset, int whence) {
    if (stream->_fileno > STDOUT_FILENO)
        return self.seek(stream, offset, whence);
    self.input_at += (size_t)offset;
    need(stream->_fileno == STDIN_FILENO && whence == SEEK_CUR && self.input_at <= self.input.len);
    return (off64_t)self.input_at;
}

static int stat_memory(FILE *stream, void *status) {
    if (stream->_fileno != STDIN_FILENO && stream->_fileno != STDOUT_FILENO)
        return self.stat(stream, status);
    *(struct stat *)status = self.status[stream->_fileno];
    return 0;
}

/* Operations are found by their exported names, so the table's order does not matter. */
static void **slot_of(void **table, const char *name) {
    const void *operation = dlsym(RTLD_NEXT, name);
    for (size_t i = 0; table && operation && i < OPERATIONS; i++)
        if (table[i] == operation)
            return &table[i];
    return NULL;
}

static void *exchange(void **slot, void *hook) {
    void *old = *slot;
    *slot = hook;
    return old;
}

/* False, with nothing changed, for a C library that is built another way. */
static bool hook_stdio(void) {
    void **table = dlsym(RTLD_NEXT, "_IO_file_jumps");
    void **reader = slot_of(table, "_IO_file_read"), **writer = slot_of(table, "_IO_file_write");
    void **seeker = slot_of(table, "_IO_file_seek"), **stater = slot_of(table, "_IO_file_stat");
    const size_t into_page = (uintptr_t)table % (size_t)getpagesize();
    if (!reader || !writer || !seeker || !stater ||
        mprotect((char *)table - into_page, into_page + OPERATIONS * sizeof *table,
                 PROT_READ | PROT_WRITE) != 0)
        return false;
    self.read = (Read *)exchange(reader, (void *)read_memory);
    self.write = (Write *)exchange(writer, (void *)write_memory);
    self.seek = (Seek *)exchange(seeker, (void *)seek_memory);
    self.stat = (Stat *)exchange(stater, (void *)stat_memory);
    return true;
}

void streams_open(ExchangeFile *exchange) {
    self.exchange = exchange;
    self.in_memory = exchange->reach == REACH_STDIO && hook_stdio();
    for (int fd = 0; fd < STREAMS; fd++) {
        self.duplicates[fd] = fcntl(fd, F_DUPFD, STREAMS);
        need(self.duplicates[fd] >= 0 && fstat(fd, &self.status[fd]) == 0);
    }
    self.printed = mmap(NULL, MOST_STANDARD_OUTPUT, PROT_READ, MAP_SHARED, STDOUT_FILENO, 0);
    need(self.printed != MAP_FAILED);
}

void streams_rewind(Str input) {
    self.input = input;
    self.input_at = self.output_bytes = 0;
    if (self.in_memory)
        return;
    for (int fd = 0; fd < STREAMS && self.exchange->reach == REACH_CLOSES; fd++)
        need(dup2(self.duplicates[fd], fd) == fd);
    const size_t place = self.exchange->bytes - input.len;
    memcpy((char *)self.exchange + place, input.data, input.len);
    need(seek_unserved(STDIN_FILENO, (off_t)place, SEEK_SET) >= 0);
    if (self.printed_end > MOST_RUN_OUTPUT / 4)
        self.printed_end = seek_unserved(STDOUT_FILENO, 0, SEEK_SET);
}

Str streams_output(void) {
    if (self.in_memory)
        return (Str){self.output, self.output_bytes};
    const off_t start = self.printed_end;
    self.printed_end = seek_unserved(self.duplicates[STDOUT_FILENO], 0, SEEK_CUR);
    need(start >= 0 && start <= self.printed_end && self.printed_end - start <= MOST_RUN_OUTPUT);
    return (Str){self.printed + start, (size_t)(self.printed_end - start)};
}
