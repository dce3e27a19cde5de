/* The inputs that the tests miss, in the first view. */
#include "report/html/class_views.h"
#include "report/html/tests.h"
#include "report/missed_wording.h"

enum { MOST_OPEN = 3 };

static void put_input(const ClassPage *page, const MissedInput *input, bool open) {
    const Html *html = &page->html;
    const size_t count = input->programs.count;
    html_put(html, "<details class=mistake%s><summary><span class=headline><b>%zu %s</b></span>",
             open ? " open" : "", count, TR_PLURAL(html, "program", "programs", count));
    html_put(html, "</summary>");
    put_example_blocks(html, input->example, count == 1);
    html_put(html, "<p class=names>");
    for (size_t i = 0; i < count; i++)
        put_run_link(page, input->programs.items[i]);
    html_put(html, "</details>\n");
}

void put_missed_inputs(const ClassPage *page, const ProblemRecord *problem) {
    const Html *html = &page->html;
    const MissedInputs missed = missed_inputs(html->arena, page->results, problem);
    if (!missed.programs)
        return;
    html_put(html, "<div><h3>");
    if (page->results->problems.count > 1)
        html_put(html, "%s · ", short_name(page, problem));
    html_put(html, "%s</h3>",
             message_text(html->arena, missed_headline(html->arena, missed), html->lang));
    put_example_origin(html, missed.inputs.items[0].example, true);
    for (size_t i = 0; i < missed.inputs.count; i++)
        put_input(page, &missed.inputs.items[i], i < MOST_OPEN);
    const char *command = missed_command(html->arena, missed, ".");
    if (command)
        html_put(html, "<p>%s<pre>%s</pre>",
                 TR(html, "No score has changed. If the statement allows these inputs, add them as "
                          "tests with this command, in the folder of this page, and grade again:"),
                 command);
    else
        html_put(html, "<p>%s", TR(html, "No score has changed."));
    html_put(html, "</div>\n");
}
