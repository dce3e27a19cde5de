#include "workflow/progress.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/units.h"
#include "report/terminal/terminal.h"

enum { QUIET_US = 400000, REDRAW_US = 80000, WIDEST_BAR = 30 };

static void add_time_left(Buf *out, uint64_t elapsed_us, size_t done, size_t total) {
    if (!done || elapsed_us < 2000000)
        return;
    const uint64_t left = elapsed_us / 1000 * (total - done) / done / 1000;
    buf_printf(out, "  %" PRIu64 ":%02" PRIu64, left / 60, left % 60);
}

static void draw(const Progress *bar, size_t done, size_t total) {
    AUTO(buf_free) Buf counts = {0};
    buf_printf(&counts, "%s/%s", format_count(done).text, format_count(total).text);
    add_time_left(&counts, bar->drawn_us - bar->started_us, done, total);
    const char *label = bar->label ? bar->label : "";
    /* A line that wraps could not be wiped. */
    const size_t taken = text_width(str_of(label)) + counts.len + 5;
    const size_t columns = terminal_of(stderr, LANG_EN, false).width;
    if (taken > columns)
        return;
    const size_t width = MIN(columns - taken, WIDEST_BAR);
    char cells[WIDEST_BAR + 1] = "";
    for (size_t i = 0; i < width; i++)
        cells[i] = i < done * width / total ? '#' : '.';
    fprintf(stderr, "\r%s [%s] %s\033[K", label, cells, counts.data);
}

void progress_show(size_t done, size_t total, void *progress) {
    Progress *bar = progress;
    const uint64_t now = now_us();
    if (!bar->started_us)
        bar->started_us = now;
    if (!total || now - bar->started_us < QUIET_US || now - bar->drawn_us < REDRAW_US)
        return;
    bar->drawn_us = now;
    if (terminal_can_redraw(stderr))
        draw(bar, MIN(done, total), total);
}

void progress_end(Progress *progress) {
    if (progress->drawn_us && terminal_can_redraw(stderr))
        fputs("\r\033[K", stderr);
    progress->started_us = progress->drawn_us = 0;
}
