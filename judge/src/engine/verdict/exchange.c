#include "engine/verdict/exchange.h"

#include <limits.h>
#include <poll.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"

enum { POLL_MS = 50, SILENT_POLLS = 20, MOST_LINES = 14 };

/* Only its end is kept. */
typedef struct {
    Buf text;
    Excerpt place; /* of `text` in the whole */
    char speaker;  /* of the line that is not finished; else 0 */
} Transcript;

/* One direction. */
typedef struct {
    int from, *to;
    char speaker;
    char waiting[PIPE_BUF]; /* a pipe that has any room takes this much at once */
    size_t length;
} Relay;

static void drop_start(Transcript *transcript, size_t bytes) {
    Buf *text = &transcript->text;
    for (size_t i = 0; i < bytes; i++)
        transcript->place.lines_before += text->data[i] == '\n';
    transcript->place.mid_line = text->data[bytes - 1] != '\n';
    transcript->place.offset += bytes;
    memmove(text->data, text->data + bytes, text->len - bytes);
    buf_truncate(text, text->len - bytes);
}

static void record(Transcript *transcript, char speaker, Str said) {
    Buf *text = &transcript->text;
    for (size_t i = 0; i < said.len; i++) {
        if (transcript->speaker != speaker)
            buf_printf(text, "%s%c ", transcript->speaker ? "\n" : "", speaker);
        buf_putc(text, said.data[i]);
        transcript->speaker = (char)(said.data[i] == '\n' ? 0 : speaker);
    }
    if (text->len > EXCERPT_BYTES)
        drop_start(transcript, text->len - EXCERPT_BYTES);
}

static Excerpt last_lines(Arena *arena, Transcript *transcript) {
    const Buf *text = &transcript->text;
    size_t start = 0;
    for (size_t at = text->len, lines = 0; at > 1 && lines < MOST_LINES; at--)
        if (text->data[at - 2] == '\n' && (++lines == MOST_LINES || transcript->place.mid_line))
            start = at - 1;
    if (start)
        drop_start(transcript, start);
    Excerpt excerpt = transcript->place;
    excerpt.text = str_copy(arena, buf_str(text));
    excerpt.total_bytes = excerpt.offset + text->len;
    return excerpt;
}

static struct pollfd awaited(const Relay *relay) {
    return relay->length ? (struct pollfd){*relay->to, POLLOUT, 0}
                         : (struct pollfd){*relay->to < 0 ? -1 : relay->from, POLLIN, 0};
}

static void advance(Relay *relay, Transcript *transcript) {
    if (relay->length) {
        fd_write(*relay->to, (Str){relay->waiting, relay->length});
        relay->length = 0;
        return;
    }
    const ssize_t got = read(relay->from, relay->waiting, sizeof relay->waiting);
    relay->length = (size_t)MAX(got, 0);
    record(transcript, relay->speaker, (Str){relay->waiting, relay->length});
    if (got <= 0)
        fd_close(relay->to);
}

static bool has_ended(const ExchangeSide *side) {
    return poll(&(struct pollfd){side->ended, POLLIN, 0}, 1, 0) > 0;
}

Excerpt exchange_relay(Arena *arena, const ExchangeSide *program, const ExchangeSide *interactor) {
    Transcript transcript = {0};
    Relay out = {program->from, interactor->to, .speaker = '>'},
          in = {interactor->from, program->to, .speaker = '<'};
    for (int silent = 0; silent < SILENT_POLLS && !interrupted();) {
        const bool over = has_ended(interactor), left = has_ended(program);
        if (over || left) /* nobody will read it */
            in.length = 0;
        struct pollfd polled[] = {awaited(&in), awaited(&out), {interactor->ended, POLLIN, 0}};
        if (poll(polled, COUNT_OF(polled), POLL_MS) <= 0)
            silent += left;
        if (polled[0].revents)
            advance(&in, &transcript);
        else if (over)
            break;
        else if (polled[1].revents)
            advance(&out, &transcript);
    }
    const Excerpt excerpt = last_lines(arena, &transcript);
    buf_free(&transcript.text);
    return excerpt;
}
