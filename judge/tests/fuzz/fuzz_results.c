/* results.json: whatever is read can be drawn in every format, as valid and harmless text. */
#include <assert.h>

#include "report/ci/annotations.h"
#include "report/formats.h"
#include "results/results_json.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void draw(const Results *results, const char *format, Lang lang) {
    AUTO(buf_free) Buf text = {0};
    Terminal term = terminal_into(&text, lang);
    term.width = 60;
    if (format)
        results_print(&term, format, results);
    else
        print_annotations(&term, results, NULL);
    fclose(term.out);
    assert(text_is_utf8(buf_str(&text)) && !str_find(buf_str(&text), "\033"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const formats[] = {"table", "json", "junit", "markdown", "gradescope", NULL};
    FILE *in = size ? fmemopen((void *)data, size, "r") : NULL;
    if (!in)
        return 0;
    AUTO(results_free) Results results = {0};
    Error error;
    if (results_read(in, "/nonexistent", &results, &error))
        for (size_t i = 0; i < COUNT_OF(formats); i++)
            draw(&results, formats[i], size % 2 ? LANG_ZH : LANG_EN);
    fclose(in);
    return 0;
}
