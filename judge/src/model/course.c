#include "model/course.h"

#include <math.h>

static double share_of(const CoursePart *part, const PartGrade *grade) {
    return part->points > 0 ? grade->total / part->points : 0;
}

/* The lowest share of its points goes; of equal shares, the one that is worth the most. The last
 * part that counts always stays. */
static void drop_lowest(const Course *course, CourseStudent *student) {
    const CoursePart *parts = course->parts.items;
    PartGrade *grades = student->grades;
    size_t lowest = SIZE_MAX, counted = 0;
    for (size_t p = 0; p < course->parts.count; p++) {
        if (grades[p].dropped || grades[p].state == GRADE_EXCUSED || parts[p].worth <= 0)
            continue;
        counted++;
        if (parts[p].never_dropped)
            continue;
        const double lead = lowest == SIZE_MAX ? 1
                                               : share_of(&parts[lowest], &grades[lowest]) -
                                                     share_of(&parts[p], &grades[p]);
        if (lead > 1e-9 || (lead > -1e-9 && parts[p].worth > parts[lowest].worth))
            lowest = p;
    }
    if (lowest != SIZE_MAX && counted > 1)
        grades[lowest].dropped = true;
}

static void tally_student(const Course *course, CourseStudent *student) {
    bool any = false, pending = false;
    for (size_t p = 0; p < course->parts.count; p++) {
        any |= student->grades[p].state == GRADE_SCORED;
        pending |= student->grades[p].state == GRADE_PENDING && course->parts.items[p].worth > 0;
    }
    student->scored = any && !pending;
    if (!student->scored)
        return;
    for (size_t i = 0; i < course->drops; i++)
        drop_lowest(course, student);
    for (size_t p = 0; p < course->parts.count; p++) {
        const CoursePart *part = &course->parts.items[p];
        const PartGrade *grade = &student->grades[p];
        if (grade->dropped || grade->state == GRADE_EXCUSED)
            continue;
        student->total += share_of(part, grade) * part->worth;
        student->out_of += part->worth;
    }
    student->total = round(student->total * 100) / 100;
    student->scored = student->out_of > 0;
}

void course_tally(Course *course) {
    for (size_t s = 0; s < course->students.count; s++)
        tally_student(course, &course->students.items[s]);
}
