#include "grade/total.h"

#include "archive/folder.h"
#include "base/file.h"
#include "grade/course_students.h"
#include "model/gradebook.h"
#include "model/shard.h"
#include "report/course_report.h"
#include "results/results_json.h"
#include "results/staging.h"

typedef struct {
    Arena *arena;
    Words folders, real_paths;
    Course *course;
    Enrolments enrolments;
} CourseReader;

static const char *real_path(Arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    return real ? arena_take(arena, real) : path;
}

/* Its folder's name, unless that heads another column too. */
static const char *part_name(const CourseReader *reader, size_t part) {
    const char *name = path_base(reader->real_paths.items[part]);
    if (str_among(str_of(name), "number name total out_of percent dropped missing pending excused"))
        return arena_printf(reader->arena, "%s/", name);
    for (size_t p = 0; p < reader->folders.count; p++)
        if (p != part && streq(path_base(reader->real_paths.items[p]), name))
            return reader->folders.items[part];
    return name;
}

static bool add_parts(CourseReader *reader, Error *error) {
    for (size_t p = 0; p < reader->folders.count; p++) {
        const char *real = real_path(reader->arena, reader->folders.items[p]);
        if (words_contain(reader->real_paths, real))
            return fail_user(error, "%s is named twice", reader->folders.items[p]);
        ARENA_PUSH(reader->arena, &reader->real_paths, real);
    }
    for (size_t p = 0; p < reader->folders.count; p++)
        ARENA_PUSH(reader->arena, &reader->course->parts,
                   (CoursePart){.name = part_name(reader, p), .worth = -1});
    return true;
}

static bool read_weights(const CourseReader *reader, const char *weights, Error *error) {
    const Course *course = reader->course;
    AUTO(buf_free) Buf text = {0};
    buf_add_replacing(&text, str_of(weights), "，", ",");
    size_t count = 0;
    double sum = 0;
    bool valid = true;
    for (Str rest = buf_str(&text), each; valid && str_next(&rest, ',', &each); count++) {
        const char *number = str_copy(reader->arena, str_trim(each)).data;
        char *end;
        const double weight = strtod(number, &end);
        valid = count < course->parts.count && end > number && (!*end || streq(end, "%")) &&
                weight >= 0 && weight <= 1e6;
        if (valid)
            course->parts.items[count].worth = weight;
        sum += weight;
    }
    return !weights || (valid && count == course->parts.count && sum > 0) ||
           fail_user(error,
                     "--weights expects a number for each of the %zu folders, such as 20,30,50; "
                     "not `%s`",
                     course->parts.count, weights);
}

static bool read_drops(const CourseReader *reader, const TotalOptions *options, Error *error) {
    Course *course = reader->course;
    size_t droppable = course->parts.count;
    for (size_t i = 0; i < options->never_drop.count; i++) {
        const char *real = real_path(reader->arena, options->never_drop.items[i]);
        size_t p = 0;
        while (p < reader->real_paths.count && !streq(reader->real_paths.items[p], real))
            p++;
        if (p >= reader->real_paths.count || p >= course->parts.count)
            return fail_user(error, "--never-drop %s is not one of the folders",
                             options->never_drop.items[i]);
        droppable -= !course->parts.items[p].never_dropped;
        course->parts.items[p].never_dropped = true;
    }
    const char *text = options->drop_lowest ?: "0";
    const size_t most = MIN(droppable, course->parts.count - 1);
    char *end;
    course->drops = strtoul(text, &end, 10);
    return (is_digit(*text) && !*end && course->drops <= most) ||
           fail_user(error, "--drop-lowest expects a number from 0 to %zu, not `%s`", most, text);
}

static PartGrade grade_of(const Gradebook *gradebook, const Student *student) {
    if (is_excused(gradebook, student))
        return (PartGrade){.state = GRADE_EXCUSED};
    if (student->scored)
        return (PartGrade){.state = GRADE_SCORED, .total = student->total};
    return (PartGrade){.state = student->pending ? GRADE_PENDING : GRADE_MISSING};
}

static void note_open_matters(const CourseReader *reader, const Gradebook *gradebook,
                              const char *folder) {
    Arena *arena = reader->arena;
    size_t pending = 0, strays = 0;
    for (size_t s = 0; s < gradebook->students.count; s++)
        pending += grade_of(gradebook, &gradebook->students.items[s]).state == GRADE_PENDING;
    for (size_t i = 0; i < gradebook->attention.count; i++) {
        const Result *result = gradebook->attention.items[i].result;
        strays += result && result->attempt->student == NO_STUDENT;
    }
    if (pending)
        ARENA_PUSH(arena, &reader->course->attention,
                   message_new(arena, "students in %s who await a decision or a mark: %zu", folder,
                               pending));
    if (strays)
        ARENA_PUSH(arena, &reader->course->attention,
                   message_new(arena,
                               "hand-ins in %s that match no student, and so count for nobody: %zu",
                               folder, strays));
}

static bool read_gradebook(CourseReader *reader, size_t index, Error *error) {
    Arena *arena = reader->arena;
    const char *folder = reader->folders.items[index];
    AUTO(results_free) Results results = {0};
    if (!results_load(folder, &results, error))
        return false;
    const Gradebook *gradebook = results.gradebook;
    if (!gradebook)
        return fail_user(error, "%s holds no gradebook; name a folder that `judge grade` wrote",
                         folder);
    if (results.shard)
        return fail_user(error, "%s holds only shard %u of %u; join the shards with `judge merge`",
                         folder, results.shard->index, results.shard->count);
    CoursePart *part = &reader->course->parts.items[index];
    part->points = gradebook->points;
    part->worth = part->worth < 0 ? part->points : part->worth;
    for (size_t s = 0; s < gradebook->students.count; s++) {
        const Student *student = &gradebook->students.items[s];
        ARENA_PUSH(arena, &reader->enrolments,
                   (Enrolment){index, s + 1, arena_strdup(arena, student->number),
                               arena_strdup(arena, student->name),
                               arena_strdup(arena, student->user), grade_of(gradebook, student)});
    }
    note_open_matters(reader, gradebook, folder);
    return true;
}

static bool check_out(Arena *arena, const char *out, Error *error) {
    if (is_file(path_in(arena, out, RESULTS_NAME)))
        return fail_user(error, "%s holds other results; choose another --out", out);
    return is_file(path_in(arena, out, OUTPUTS_MARK)) ||
           (refuse_if_there(path_in(arena, out, "grades.csv"), error) &&
            refuse_if_there(path_in(arena, out, "grades.xlsx"), error));
}

bool total_gradebooks(Arena *arena, Words folders, const TotalOptions *options, const char *out,
                      Lang lang, Course *course, Error *error) {
    CourseReader reader = {.arena = arena, .folders = folders, .course = course};
    if (!add_parts(&reader, error) || !read_weights(&reader, options->weights, error) ||
        !read_drops(&reader, options, error) || !check_out(arena, out, error))
        return false;
    for (size_t p = 0; p < folders.count; p++)
        if (!read_gradebook(&reader, p, error))
            return false;
    course_join_students(arena, reader.enrolments, course);
    course_tally(course);
    AUTO(staging_free) Staging staging = {out, .lock = -1};
    return staging_open(&staging, error) &&
           write_course_sheets(staging.temporary, course, lang, error) &&
           staging_finish(&staging, (Words){0}, error);
}
