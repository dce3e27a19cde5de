#include "report/html/grade_sum_table.h"

bool has_grade_sum(const Gradebook *gradebook, const Student *student) {
    return gradebook_has_total(gradebook) || gradebook->has_comments || gradebook->terms.deadline ||
           student->marks[0].late || student->marks[0].result->score.count > 1;
}

static void put_line(const Html *html, const SumLine *line) {
    html_put(html, "<tr><th scope=row>%s<td class=prose>", line->title);
    for (size_t i = 0; i < line->steps.count; i++) {
        html_put(html, "<div>");
        html_text(html, str_of(line->steps.items[i]));
        html_put(html, "</div>");
    }
    if (line->is_adjustment)
        html_put(html, "<td>%s%g", line->points > 0 ? "+" : "", line->points);
    else if (line->has_points)
        html_put(html, "<td>%g / %g", line->points, line->most);
    else
        html_put(html, "<td>– / %g", line->most);
}

void put_grade_sum(const Html *html, const Gradebook *gradebook, const Student *student,
                   Viewer viewer) {
    const GradeSum sum = grade_sum_of(html->arena, gradebook, student, viewer, html->lang);
    html_put(html, "<table class=sum><tbody>");
    for (size_t i = 0; i < sum.count; i++)
        put_line(html, &sum.items[i]);
    html_put(html, "<tfoot><tr><th scope=row>%s<td class=prose>", TR(html, "Total"));
    if (student->scored)
        html_put(html, "<td><b>%g / %g</b>", student->total, gradebook->points);
    else
        html_put(html, "%s<td>– / %g", TR(html, "There is no total yet, which is not a zero."),
                 gradebook->points);
    html_put(html, "</table>\n");
    const char *comments = comments_on(html->arena, student);
    if (!comments)
        return;
    html_put(html, "<h3>%s</h3>", TR(html, "Instructor's comment"));
    for (Str rest = str_of(comments), line; str_next(&rest, '\n', &line);) {
        html_put(html, "<p class=comment>");
        html_text(html, line);
        html_put(html, "</p>");
    }
}
