#include "explain/faults.h"

#include <inttypes.h>

#include "base/units.h"

static const Wording overflow_of_int = {
    "signed-overflow",
    {"{1} does not fit in an `int`, which ends at about 2.1 billion. Use `long long`.",
     "{1} 超出了 `int` 的范围（最大约 21 亿）。请改用 `long long`。"}};
static const Wording overflow = {"signed-overflow",
                                 {"{1} does not fit in `{2}`, so the result is wrong.",
                                  "{1} 超出了 `{2}` 的范围，结果是错的。"}};
static const Wording overflow_unquoted = {
    "signed-overflow",
    {"A result on this line does not fit in `{2}`.", "这一行的计算结果超出了 `{2}` 的范围。"}};
static const Wording bad_shift = {
    "bad-shift",
    {"This line shifts by {1} bits, but a shift must be from 0 to 31 for an `int`, and to 63 for a "
     "`long long` such as `1LL`.",
     "这一行移了 {1} 位，但 `int` 只能移 0 到 31 位，`long long`（如 `1LL`）只能移 0 到 63 位。"}};
static const Wording bad_index = {
    "out-of-bounds",
    {"Index {1} is outside an array of size {2}, whose indexes run from 0 to {3}.",
     "下标 {1} 越界：数组的大小是 {2}，下标只能从 0 到 {3}。"}};
static const Wording bad_index_in = {
    "out-of-bounds",
    {"In `{4}`, index {1} is outside an array of size {2}, whose indexes run from 0 to {3}.",
     "`{4}` 的下标 {1} 越界：数组的大小是 {2}，下标只能从 0 到 {3}。"}};
static const Wording bad_index_of_variable = {
    "out-of-bounds",
    {"Index {1} is outside the array `{4}` of size {2}, whose indexes run from 0 to {3}.",
     "下标 {1} 越界：数组 `{4}` 的大小是 {2}，下标只能从 0 到 {3}。"}};
static const Wording bad_index_in_string = {
    "out-of-bounds",
    {"In `{4}`, index {1} is outside a string of length {2}. A subscript never makes a string "
     "longer; `+=` and `resize` do.",
     "`{4}` 的下标 {1} 越界：字符串的长度是 {2}。用下标不能让字符串变长，`+=` 和 `resize` "
     "才可以。"}};
static const Wording bad_index_of_container = {
    "out-of-bounds",
    {"Index {1} is outside a container of size {2}, whose indexes run from 0 to {3}.",
     "下标 {1} 越界：容器的大小是 {2}，下标只能从 0 到 {3}。"}};
static const Wording index_of_empty = {
    "out-of-bounds",
    {"Index {1} is used on a container of size 0. Give it a size first, or use `push_back`.",
     "容器的大小是 0，却使用了下标 {1}。请先设定大小，或者用 `push_back`。"}};
static const Wording bad_index_unsized = {
    "out-of-bounds",
    {"Index {1} is outside the array. An array declared with size n has the indexes 0 to n-1.",
     "下标 {1} 越界。大小为 n 的数组，下标只能从 0 到 n-1。"}};
static const Wording bad_index_unsized_in = {
    "out-of-bounds",
    {"In `{4}`, index {1} is outside the array. An array declared with size n has the indexes 0 to "
     "n-1.",
     "`{4}` 的下标 {1} 越界。大小为 n 的数组，下标只能从 0 到 n-1。"}};
static const Wording missing_element = {
    "out-of-bounds",
    {"This line uses an element that the string or container does not have.",
     "这一行使用了字符串或容器里并不存在的元素。"}};
static const Wording outside_variable = {
    "out-of-bounds",
    {"This line reaches outside `{4}`, which has only {2} bytes.",
     "这一行访问到了 `{4}` 之外，它只有 {2} 个字节。"}};
static const Wording outside_block = {
    "out-of-bounds",
    {"This line reaches outside an array that has only {2} bytes.",
     "这一行访问到了数组之外，这个数组只有 {2} 个字节。"}};
static const Wording outside_array = {
    "out-of-bounds",
    {"This line reaches outside an array. Check its indexes against the array's size.",
     "这一行访问到了数组之外。请对照数组的大小检查下标。"}};
static const Wording null_pointer = {
    "null-pointer",
    {"This line uses a pointer that is NULL, so it points at nothing.",
     "这一行使用了空指针（NULL），它没有指向任何东西。"}};
static const Wording wild_pointer = {
    "invalid-access",
    {"This line uses memory that the program may not: a pointer is not set, an index is far "
     "outside its array, or a string constant is changed.",
     "这一行访问了程序不能使用的内存：可能是指针没有赋值、下标远远越界，或者修改了字符串常量。"}};
static const Wording division_by_zero = {
    "division-by-zero",
    {"This line divides by zero, with `/` or `%`.", "这一行的 `/` 或 `%` 运算中，除数是 0。"}};
static const Wording deep_recursion = {
    "stack-overflow",
    {"`{1}` is called inside itself so many times that the stack of {2} runs out. Check that the "
     "recursion always reaches a case that stops it.",
     "`{1}` 递归得太深，用完了 {2} 的栈空间。请检查递归是否总能到达终止条件。"}};
static const Wording large_locals = {
    "stack-overflow",
    {"The local variables of `{1}` do not fit in the stack of {2}. Make large arrays global or "
     "`static`.",
     "`{1}` 的局部变量太大，{2} 的栈空间放不下。请把大数组定义成全局变量或加上 `static`。"}};
static const Wording freed_memory = {
    "use-after-free",
    {"This line uses memory that has already been freed.", "这一行使用了已经释放的内存。"}};
static const Wording no_return = {
    "missing-return",
    {"This function ends without a `return`, though it must give a value; with `-O2` that often "
     "crashes. Return a value, or declare it `void`.",
     "这个函数应当返回一个值，却没有执行 `return` 就结束了，开 `-O2` 时常会因此崩溃。请返回一个值，"
     "或把它声明为 `void`。"}};
static const Phrase by_luck = {" The answer came out right here, but it may not on another judge.",
                               "这里的答案碰巧是对的，但在别的评测机上可能出错。"};

/* One finding on its way to a note. */
typedef struct {
    Inquiry *inquiry;
    const Finding *finding;
    const Frame *frame; /* the innermost that is the student's */
    Remark remark;
} Draft;

static const char *number(const Draft *draft, int64_t value) {
    return arena_printf(&draft->inquiry->arena, "%" PRId64, value);
}

static Str line_of(const Draft *draft) {
    return source_line(draft->remark.spot.file, draft->remark.spot.line);
}

static void set_size(Draft *draft, int64_t size) {
    draft->remark.words[1] = number(draft, size);
    draft->remark.words[2] = number(draft, size - 1);
}

/* The subscript whose bracket GCC points at, as `f[i][j - 1]`; empty if that is not clear. */
static Str subscript_at(const Draft *draft) {
    const Str line = line_of(draft);
    const unsigned column = draft->frame->position.column;
    if (!column || column > line.len)
        return STR("");
    const char *bracket = line.data + column - 1; /* the opening one in C, the closing one in C++ */
    for (const Lexeme *at = draft->inquiry->code.first; at->text.len; at++)
        if (at->closer && (at->text.data == bracket || at->closer->text.data == bracket) &&
            subscript_start(at))
            return code_between(subscript_start(at), at->closer);
    return STR("");
}

static const Wording *word_index(Draft *draft, const char *index, Str subscript) {
    draft->remark.words[0] = index;
    draft->remark.words[3] = inquiry_quote(draft->inquiry, subscript);
    set_size(draft, draft->finding->size);
    if (draft->finding->fault == FAULT_MEASURED_STRING)
        return &bad_index_in_string;
    if (draft->finding->size <= 0)
        return subscript.len ? &bad_index_unsized_in : &bad_index_unsized;
    return subscript.len ? &bad_index_in : &bad_index;
}

static const Wording *word_container(Draft *draft) {
    draft->remark.words[0] = number(draft, draft->finding->index);
    set_size(draft, draft->finding->size);
    return draft->finding->size ? &bad_index_of_container : &index_of_empty;
}

/* ASan counts bytes. They give an index only if one whole element was accessed: by the student's
 * own line or by scanf, and with no member or row that might be a part of an element. */
static bool counts_elements(const Draft *draft) {
    const Finding *finding = draft->finding;
    const Code *code = &draft->inquiry->code;
    const Str line = line_of(draft);
    const bool scanned = str_find(finding->frames[0].function, "scanf") && !str_find(line, "%s");
    const bool has_rows = code_has(code->first, NULL, "( * @ ) [") ||
                          code_has(code->first, NULL, "[ ] [") || !finding->on_heap;
    return (draft->frame == finding->frames || scanned) && finding->width > 0 &&
           finding->size % finding->width == 0 && finding->offset % finding->width == 0 &&
           str_find(line, "[") && !str_find(line, "].") && !str_find(line, "->") &&
           !(has_rows && str_find(line, "]["));
}

static const Wording *word_outside(Draft *draft) {
    const Finding *finding = draft->finding;
    const bool named = finding->subject.len;
    if (finding->size == UNKNOWN_SIZE)
        return &outside_array;
    draft->remark.words[3] = inquiry_quote(draft->inquiry, finding->subject);
    if (!counts_elements(draft)) {
        set_size(draft, finding->size);
        return named ? &outside_variable : &outside_block;
    }
    draft->remark.words[0] = number(draft, finding->offset / finding->width);
    set_size(draft, finding->size / finding->width);
    return named ? &bad_index_of_variable : &bad_index;
}

static const Wording *word_overflow(Draft *draft) {
    const Finding *finding = draft->finding;
    draft->remark.words[0] = inquiry_quote(draft->inquiry, finding->subject);
    draft->remark.words[1] = inquiry_quote(draft->inquiry, finding->type);
    if (!finding->subject.len)
        return &overflow_unquoted;
    return str_is(finding->type, "int") ? &overflow_of_int : &overflow;
}

static size_t repeats_of(const Finding *finding, const Frame *frame) {
    size_t repeats = 0;
    for (const Frame *other = finding->frames; other < finding->frames + finding->frame_count;
         other++)
        repeats += other->position.line == frame->position.line &&
                   str_equal(other->position.path, frame->position.path);
    return repeats;
}

/* In a recursion, the line at fault is the call that repeats, not the one that met the end. */
static const Wording *word_stack(Draft *draft) {
    const Finding *finding = draft->finding;
    const Problem *problem = draft->inquiry->problem;
    size_t most = 1;
    for (const Frame *at = draft->frame; at < finding->frames + finding->frame_count; at++) {
        const Spot spot = inquiry_spot(draft->inquiry, at->position.path, at->position.line);
        if (spot.file && repeats_of(finding, at) > most) {
            most = repeats_of(finding, at);
            draft->frame = at;
            draft->remark.spot = spot;
        }
    }
    const Quantity stack = format_size(problem->rules.stack_bytes ?: problem->limits.memory_bytes);
    draft->remark.words[0] = inquiry_quote(draft->inquiry, draft->frame->function);
    draft->remark.words[1] = arena_strdup(&draft->inquiry->arena, stack.text);
    return most > 1 ? &deep_recursion : &large_locals;
}

static const Wording *word_finding(Draft *draft, const Failure *failure) {
    const bool crashed = failure && failure->verdict == VERDICT_RE;
    /* A format that does not match its argument has been noted, and explains the crash. */
    const bool unexplained = crashed && !inquiry_noted_at(draft->inquiry, draft->remark.spot);
    switch (draft->finding->fault) {
    case FAULT_OVERFLOW:
        return word_overflow(draft);
    case FAULT_SHIFT:
        draft->remark.words[0] = inquiry_quote(draft->inquiry, draft->finding->subject);
        return &bad_shift;
    case FAULT_INDEX:
        return word_index(draft, inquiry_quote(draft->inquiry, draft->finding->subject),
                          subscript_at(draft));
    case FAULT_MEASURED_ARRAY:
    case FAULT_MEASURED_STRING:
        return word_index(draft, number(draft, draft->finding->index), draft->finding->subject);
    case FAULT_CONTAINER:
        return word_container(draft);
    case FAULT_PAST_CONTAINER:
    case FAULT_PAST_STRING:
    case FAULT_PAST_ARRAY:
        return &missing_element;
    case FAULT_OUTSIDE:
        return word_outside(draft);
    case FAULT_ARRAY_LENGTH: /* a length of 0 is legal to GCC, and common with an empty input */
        note_early_size(draft->inquiry, draft->remark.spot);
        return NULL;
    case FAULT_NULL:
        return &null_pointer;
    case FAULT_LOW_ADDRESS:
        return unexplained ? &null_pointer : NULL;
    case FAULT_WILD_ADDRESS:
        return unexplained ? &wild_pointer : NULL;
    case FAULT_DIVISION:
        return &division_by_zero;
    case FAULT_STACK: /* the sanitizer's frames are larger, so alone it proves nothing */
        return crashed && failure->cause == CAUSE_STACK_OVERFLOW ? word_stack(draft) : NULL;
    case FAULT_FREED:
        return &freed_memory;
    case FAULT_NO_RETURN:
        return &no_return;
    default:
        return NULL;
    }
}

Spot finding_spot(const Inquiry *inquiry, const Finding *finding, const Frame **frame) {
    Spot spot = {0};
    for (size_t i = 0; i < finding->frame_count && !spot.file; i++) {
        const Position position = finding->frames[i].position;
        spot = inquiry_spot(inquiry, position.path, position.line);
        if (frame)
            *frame = &finding->frames[i];
    }
    return spot;
}

void note_fault(Inquiry *inquiry, const Finding *finding, const Failure *failure,
                const char *test) {
    Draft draft = {.inquiry = inquiry, .finding = finding, .remark.test = test};
    if (!failure)
        draft.remark.postscript = by_luck;
    draft.remark.spot = finding_spot(inquiry, finding, &draft.frame);
    const Wording *wording = draft.remark.spot.file ? word_finding(&draft, failure) : NULL;
    if (wording)
        inquiry_note(inquiry, wording, draft.remark);
}
