#include "diagnose/rerun/sanitizer_report.h"

#define UBSAN_MARK ": runtime error: "
#define ASAN_MARK "==ERROR: AddressSanitizer: "

/* Further from an object than this, an access may as well have strayed from another. */
enum { NEAR_BYTES = 32 };

typedef struct {
    const char *words;
    Fault fault;
} FaultText;

static const FaultText ubsan_texts[] = {
    {"signed integer overflow", FAULT_OVERFLOW},
    {"negation of", FAULT_OVERFLOW},
    {"division of", FAULT_OVERFLOW},
    {"shift exponent", FAULT_SHIFT},
    {"out of bounds for type", FAULT_INDEX},
    {"variable length array bound", FAULT_ARRAY_LENGTH},
    {"null pointer", FAULT_NULL},
    {"division by zero", FAULT_DIVISION},
    {"without returning a value", FAULT_NO_RETURN},
    {NULL, FAULT_NONE},
};

static const FaultText asan_texts[] = {
    {"-buffer-overflow", FAULT_OUTSIDE},
    {"-buffer-underflow", FAULT_OUTSIDE},
    {"stack-overflow", FAULT_STACK},
    {"heap-use-after-free", FAULT_FREED},
    {"double-free", FAULT_FREED},
    {"SEGV", FAULT_WILD_ADDRESS},
    {NULL, FAULT_NONE},
};

/* libstdc++ prints these and aborts; ASan then gives the frames. */
static const FaultText library_signs[] = {
    {"attempt to subscript container", FAULT_CONTAINER},
    {"::_M_range_check: __n (which is", FAULT_CONTAINER},
    {"::at: __n (which is", FAULT_CONTAINER},
    {"in an empty container", FAULT_PAST_CONTAINER},
    {"dereference a past-the-end iterator", FAULT_PAST_CONTAINER},
    {"Assertion '__n < this->size()' failed", FAULT_PAST_ARRAY},
    {"Assertion '__pos <= size()' failed", FAULT_PAST_STRING},
    {"empty()' failed", FAULT_PAST_CONTAINER},
    {NULL, FAULT_NONE},
};

static Fault fault_in(Str text, const FaultText *texts) {
    while (texts->words && !str_find(text, texts->words))
        texts++;
    return texts->fault;
}

static void add_frame(SanitizerReport *finding, Position position, Str function) {
    if (finding->frame_count < MOST_FRAMES)
        finding->frames[finding->frame_count++] = (Frame){position, function};
}

/* Takes the first run of frames off `rest`, if it starts within a few lines. */
static void take_frames(Str *rest, int lines_before, SanitizerReport *finding) {
    Str ahead = *rest;
    for (Str line; str_next(&ahead, '\n', &line);) {
        if (str_starts(line, "@@ ")) {
            add_frame(finding, position_parse(text_between(line, "@@ ", " @@")),
                      text_before(text_after(line, " @@ "), "("));
            lines_before = 0;
            *rest = ahead;
        } else if (lines_before-- <= 0) {
            return;
        }
    }
}

/* The last quoted type of a message, by its real name if it is an alias. */
static Str quoted_type(Str message) {
    const Str type = text_after(message, "type '");
    return text_before(str_find(type, "aka '") ? text_after(type, "aka '") : type, "'");
}

static void read_ubsan(Str line, SanitizerReport *finding) {
    const Str message = text_after(line, UBSAN_MARK);
    finding->fault = fault_in(message, ubsan_texts);
    finding->type = quoted_type(message);
    add_frame(finding, position_parse(text_before(line, UBSAN_MARK)), STR(""));
    if (finding->fault == FAULT_OVERFLOW) {
        finding->subject = text_between(message, "overflow: ", " cannot");
    } else if (finding->fault == FAULT_SHIFT) {
        finding->subject = text_between(message, "exponent ", " ");
    } else if (finding->fault == FAULT_INDEX) {
        finding->subject = text_between(message, "index ", " ");
        finding->size = leading_number(text_after(finding->type, "[")) ?: UNKNOWN_SIZE;
    }
}

/* An index that went below zero reaches `at` as a huge unsigned number. */
static int64_t signed_index(Str text) {
    AUTO_FREE char *digits = xstrndup(text.data, MIN(text.len, 24));
    return (int64_t)strtoull(digits, NULL, 10);
}

static void read_library(Str before, SanitizerReport *finding) {
    finding->fault = fault_in(before, library_signs);
    /* The debug mode breaks its lines at any space, but leaves the space there. */
    const bool checked = str_find(before, "__n (which is ");
    const Str index = text_after(before, checked ? "__n (which is " : "out-of-bounds index ");
    finding->index = signed_index(index);
    finding->size = leading_number(str_trim(text_after(index, checked ? "(which is " : "holds ")));
}

typedef struct {
    Str name;
    int64_t offset, size;
} Neighbour;

static int64_t distance_of(Neighbour object) {
    return object.offset < 0 ? -object.offset : MAX(object.offset - object.size, 0);
}

/* `[128, 148) 's' (line 11) <== Memory access at offset 148 overflows this variable` */
static Neighbour stack_neighbour(Str line) {
    const int64_t start = leading_number(text_after(line, "["));
    return (Neighbour){.name = text_between(line, "'", "'"),
                       .offset = leading_number(text_after(line, "at offset ")) - start,
                       .size = leading_number(text_after(line, ", ")) - start};
}

/* `0x5c is located 4 bytes to the left of global variable 'h' defined in ... of size 40`, or
 * `0x40 is located 0 bytes after 16-byte region [0x30,0x40)` */
static Neighbour placed_neighbour(Str line) {
    const Str where = text_after(line, " is located ");
    const Str side = text_after(where, " bytes ");
    const Str size = str_starts(side, "after ")    ? text_after(side, "after ")
                     : str_starts(side, "before ") ? text_after(side, "before ")
                                                   : text_after(side, " of ");
    Neighbour object = {.name = text_between(side, "variable '", "'"),
                        .offset = leading_number(where)};
    object.size = leading_number(object.name.len ? text_after(side, ") of size ") : size);
    if (str_starts(side, "before") || str_starts(side, "to the left"))
        object.offset = -object.offset;
    else if (!str_starts(side, "inside"))
        object.offset += object.size;
    return object;
}

/* ASan names no array whose size is a variable, but its map of the memory around shows a small one.
 * A cell stands for 8 bytes: `0x10: ca ca 00[04]cb cb` is 12 bytes between guards, and the access
 * is in the brackets. */
static Neighbour mapped_neighbour(Str message, Str report) {
    enum { CELL_BYTES = 8, CELL_WIDTH = 3 };
    AUTO(buf_free) Buf cells = {0};
    Str map = text_after(report, "Shadow bytes around the buggy address:\n");
    for (Str row; str_next(&map, '\n', &row) && str_find(row, "0x");)
        buf_add(&cells, str_slice(text_after(row, ":"), 0, 16 * CELL_WIDTH));
    const char *const first = buf_str(&cells).data, *const hit = strchr(first, '[');
    const char *start = hit ?: first;
    while (start - first >= CELL_WIDTH && !starts_with(start + 1, "ca"))
        start -= CELL_WIDTH;
    if (!hit || !starts_with(start + 1, "ca"))
        return (Neighbour){0};
    Str rest = str_of(start + 1);
    for (; str_starts(rest, "ca"); start += CELL_WIDTH)
        rest = str_slice(rest, CELL_WIDTH, SIZE_MAX);
    Neighbour object = {0};
    for (; str_starts(rest, "0"); rest = str_slice(rest, CELL_WIDTH, SIZE_MAX))
        object.size += leading_number(rest) % CELL_BYTES ?: CELL_BYTES;
    const Str address = text_between(message, " address ", " ");
    AUTO_FREE char *digits = xstrndup(address.data, address.len);
    object.offset = (hit - start) / CELL_WIDTH * CELL_BYTES +
                    (int64_t)(strtoull(digits, NULL, 16) % CELL_BYTES);
    return str_starts(rest, "cb") ? object : (Neighbour){0};
}

static void keep_if_nearest(Neighbour object, int64_t *least, SanitizerReport *finding) {
    if (object.size <= 0 || distance_of(object) >= *least || str_starts(object.name, "*") ||
        str_starts(object.name, "<"))
        return;
    *least = distance_of(object);
    finding->subject = object.name;
    finding->offset = object.offset;
    finding->size = object.size;
}

static void read_nearest_object(Str message, Str report, SanitizerReport *finding) {
    int64_t least = NEAR_BYTES;
    if (str_starts(message, "dynamic-stack")) {
        keep_if_nearest(mapped_neighbour(message, report), &least, finding);
        return;
    }
    finding->on_heap = str_starts(message, "heap");
    for (Str line; str_next(&report, '\n', &line);) {
        const bool on_stack = str_find(line, "<== Memory access");
        if (!on_stack && !str_find(text_after(line, " is located "), " bytes "))
            continue;
        keep_if_nearest(on_stack ? stack_neighbour(line) : placed_neighbour(line), &least, finding);
    }
}

static void read_asan(Str before, Str line, Str report, SanitizerReport *finding) {
    const Str message = text_after(line, ASAN_MARK);
    finding->fault = fault_in(text_before(message, " on "), asan_texts);
    if (str_starts(message, "ABRT")) {
        read_library(before, finding);
    } else if (finding->fault == FAULT_OUTSIDE) {
        finding->width = leading_number(text_after(text_before(report, "\n"), " of size "));
        read_nearest_object(message, report, finding);
    } else if (finding->fault == FAULT_WILD_ADDRESS && str_find(message, "address 0x000000000")) {
        finding->fault = FAULT_LOW_ADDRESS;
    }
}

bool sanitizer_report_next(Str *rest, SanitizerReport *finding) {
    const char *const start = rest->data;
    for (Str line; str_next(rest, '\n', &line);) {
        const bool undefined = str_find(line, UBSAN_MARK);
        if (!undefined && !str_find(line, ASAN_MARK))
            continue;
        *finding = (SanitizerReport){.size = UNKNOWN_SIZE};
        if (undefined) {
            read_ubsan(line, finding);
            take_frames(rest, 0, finding);
        } else {
            read_asan((Str){start, (size_t)(line.data - start)}, line, *rest, finding);
            take_frames(rest, 4, finding);
            *rest = STR(""); /* ASan ends the program */
        }
        if (finding->fault)
            return true;
    }
    return false;
}
