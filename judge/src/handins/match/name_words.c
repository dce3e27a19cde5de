#include "handins/match/name_words.h"

#include <utf8proc.h>

enum { HAN_BYTES = 3, LONGEST_TAG = 4, LONGEST_TAG_NUMBER = 3 };

/* Spaces separate the words of each list. */
static const char group_words[] =
    " section sec class group grp cohort tutorial tut recitation stream batch period room year "
    "monday tuesday wednesday thursday friday mon tue tues wed thu thur thurs fri morning "
    "afternoon evening ";
static const char time_words[] = " late ontime early resubmissions makeup day week session "
                                 "saturday sunday ";
static const char months[] = " jan january feb february mar march apr april may jun june jul july "
                             "aug august sep sept september oct october nov november dec december ";
static const char work_words[] =
    " lab labs hw homework assignment assignments assign exercise exercises ex task problem "
    "problems prob question part project proj pset practical practice quiz exam midterm test tests "
    "testing main master src source sources include lib bin build debug release docs code codes "
    "program programs programming prog solution solutions sol answer answers ans submission "
    "submissions submit submitted sub resubmit resubmission upload uploads download downloads "
    "export handin handins attempt try version ver rev revised revision final draft fix fixed "
    "corrected correct right wrong update updated new old latest last first second third copy "
    "backup bak temp tmp untitled file files folder archive work report readme student students "
    "stu id no my the of and for by on to with in am pm cpp py python java pas txt zip cs oj ac wa "
    "ok done complete add two numbers hello world console application app util utils helper "
    "sort search list tree stack queue array string loop adder addition plus sum calc calculator "
    "matrix graph heap hash pointer pointers function functions recursion prime primes fibonacci "
    "factorial algorithm algo dp dfs bfs brute greedy optimized fast slow simple bonus extra "
    "modified "
    "edited working finished redo retry accepted demo example input output zuoye shiyan daima ";
static const char chinese_group_words[] =
    " 班 组 老师 助教 周一 周二 周三 周四 周五 星期 上午 下午 晚上 ";
static const char chinese_time_words[] = " 补交 迟交 晚交 ";
static const char chinese_work_words[] =
    " 作业 实验 报告 代码 源码 源程序 程序 设计 课程 练习 习题 题目 上机 考试 测试 期中 期末 提交 "
    "最终版 最终 终版 修改版 修改 修正 订正 更新 最新 新版 旧版 版本 副本 备份 草稿 重交 答案 "
    "新建 文件夹 文件 文本 文档 未命名 项目 工程 编程 语言 计算机 计算 软件 数据 结构 算法 方法 "
    "高精度 金字塔 杨辉三角 余数 常量 单链表 成绩 同学 学号 姓名 的 第 ";

/* The commonest family names, and the first characters of the double ones. */
static const char family_names[] =
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏"
    "吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫雷龙黎史陶贺毛段郝顾龚邵万覃"
    "武钱戴严欧莫孔向常汤康易乔赖文施洪辛柯庄温倪安颜牛樊葛殷邢齐伍庞鲁岳聂翟章俞申詹耿关兰焦左柳"
    "甘祝包宁尚符舒阮纪梅童凌毕季裴霍涂苗谷盛曲翁冉骆蓝路游靳管柴蒙鲍华喻祁蒲房滕屈饶牟艾尤穆卓古"
    "吉缪项连芦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂佟臧闵苟邬卞姬仇栾隋刁沙荣巫寇桑郎甄丛仲虞敖"
    "巩佘池麦邝傅萧阎司诸慕阿皇張劉陳楊黃趙吳孫馬羅鄭謝許鄧韓馮蔣葉蘇呂盧鍾譚陸賴蕭";

/* Common given and family names that are no words of programming. */
static const char latin_names[] =
    "aaron adam ahmed alan alex alexander ali alice amanda amy ana andrea andrew angela ann anna "
    "anne anthony ashley barbara ben benjamin beth bob brian carlos carol charles charlie chloe "
    "chris christopher claire dan daniel dave david diana diego edward elena elizabeth emily emma "
    "eric erin ethan eva eve fatima frank fred gary george grace greg hannah hans harry heidi "
    "helen henry ian isabella ivan jack jacob james jane jason jennifer jessica jim joe john jose "
    "joseph joshua juan judy julia karen kate kevin laura leo liam linda lisa lucas lucy luis "
    "maria marie mary matt matthew mia michael michelle mike mohamed mohammed muhammad nancy nick "
    "nicole noah oliver olivia omar oscar patricia patrick paul pedro peter priya rachel rahul raj "
    "richard robert ryan sam samuel sara sarah sofia sophia sophie stephen steve susan thomas tim "
    "tom tony victor wendy william zoe anderson brown chen clark davis doe garcia gonzalez harris "
    "hernandez huang jackson johnson jones khan kim kumar lee lewis liu lopez martin martinez "
    "miller moore muller nguyen patel perez robinson rodriguez sanchez schmidt silva singh smith "
    "taylor thompson tran wang williams wilson yang zhang zhao zhou";

Words hand_in_names(Arena *arena, const HandIn *hand_in) {
    Words names = {0};
    ARENA_PUSH(arena, &names, hand_in->label.name);
    for (size_t i = 0; i < hand_in->files.count && !hand_in->is_lone_file; i++)
        if (hand_in->files.items[i].kind == KIND_SOURCE)
            ARENA_PUSH(arena, &names, hand_in->files.items[i].name);
    return names;
}

static bool is_in_a_name(const StudentIndex *students, Str word) {
    AUTO_FREE char *key = xstrndup(word.data, word.len);
    return index_has(students->name_parts, key);
}

/* A letter alone, or a few with a small number: `A`, `v2`, `cs101`. */
static bool is_tag(WordRow row, size_t index) {
    const Word *word = &row.items[index];
    return word->text.len == 1 ||
           (word->text.len <= LONGEST_TAG && index + 1 < row.count && word[1].gap == GAP_NONE &&
            word[1].kind == WORD_DIGITS && word[1].text.len <= LONGEST_TAG_NUMBER);
}

static bool is_common(const StudentIndex *students, WordRow row, size_t index) {
    const Word word = row.items[index];
    if (word.kind != WORD_LETTERS || (word.text.len > 1 && is_in_a_name(students, word.text)))
        return false;
    const bool by_digits = (index > 0 && row.items[index - 1].kind == WORD_DIGITS &&
                            row.items[index - 1].text.len <= 2) ||
                           (index + 1 < row.count && row.items[index + 1].kind == WORD_DIGITS &&
                            row.items[index + 1].text.len <= 2);
    return is_tag(row, index) || str_among(word.text, work_words) ||
           str_among(word.text, group_words) || str_among(word.text, time_words) ||
           (by_digits && str_among(word.text, months));
}

/* Masks the words of `list`; false if there were none. */
static bool mask_chinese(char *text, const char *list) {
    bool found = false;
    Str rest = str_of(list), word;
    while (!text_is_ascii(str_of(text)) && str_next(&rest, ' ', &word)) {
        for (char *at; word.len && (at = memmem(text, strlen(text), word.data, word.len));) {
            memset(at, '/', word.len);
            found = true;
        }
    }
    return found;
}

char *mask_common_words(Arena *arena, const ClassContext *context, const char *text) {
    char *masked = arena_take(arena, xstrdup(text));
    const ProblemMatch problem = problem_match_by_name(&context->problems, str_of(text));
    if (problem.exercise != NO_EXERCISE)
        memset(masked + problem.start, '/', problem.end - problem.start);
    const WordRow row = words_of(arena, str_of(masked));
    for (size_t i = 0; i < row.count; i++)
        if (is_common(&context->students, row, i))
            memset(masked + row.items[i].start, '/', row.items[i].end - row.items[i].start);
    mask_chinese(masked, chinese_work_words);
    mask_chinese(masked, chinese_time_words);
    return masked;
}

WordRow name_words_of(Arena *arena, const char *text) {
    WordRow row = words_of(arena, str_of(text));
    size_t kept = 0;
    for (size_t i = 0; i < row.count; i++) {
        const Word word = row.items[i];
        Word *last = &row.items[kept - (kept > 0)];
        /* A name of two characters is often spaced out to the width of three. */
        if (kept && word.kind == WORD_HAN && last->kind == WORD_HAN &&
            (word.gap == GAP_NONE || (word.gap == GAP_SPACE && last->text.len == HAN_BYTES))) {
            last->text.len += word.text.len;
            last->end = word.end;
        } else {
            row.items[kept++] = word;
        }
    }
    row.count = kept;
    return row;
}

bool has_own_word(const ClassContext *context, const char *text) {
    AUTO(arena_free) Arena arena = {0};
    return *own_letters(&arena, context, text);
}

/* A family name with a given name. */
static bool is_chinese_name(const StudentIndex *students, Word word) {
    const size_t length = word.text.len / HAN_BYTES;
    if (word.kind != WORD_HAN || length < 2 || length > 4)
        return false;
    const Str first = {word.text.data, HAN_BYTES},
              last = str_slice(word.text, word.text.len - HAN_BYTES, SIZE_MAX);
    if (str_among(last, "班 组 队 师 教") || str_among(word.text, chinese_group_words))
        return false;
    return memmem(family_names, sizeof family_names - 1, first.data, first.len) ||
           is_in_a_name(students, first);
}

static bool is_capitalised(const char *text, Word word) {
    if (word.kind != WORD_LETTERS)
        return false;
    int32_t code;
    utf8proc_iterate((const uint8_t *)text + word.start, (ssize_t)(word.end - word.start), &code);
    return utf8proc_isupper(code);
}

bool is_known_name(const StudentIndex *students, Word word) {
    /* Folding takes a Hangul syllable apart, into letters from U+1100 on. */
    const bool is_korean =
        str_starts(word.text, "\xE1\x84") && word.end - word.start == 3 * HAN_BYTES;
    return is_korean || is_chinese_name(students, word) ||
           (word.kind == WORD_LETTERS && str_among(word.text, latin_names));
}

static bool has_name(const ClassContext *context, const char *text, bool or_capitalised) {
    AUTO(arena_free) Arena arena = {0};
    const char *masked = mask_common_words(&arena, context, text);
    const WordRow row = name_words_of(&arena, masked);
    for (size_t i = 0; i < row.count; i++)
        if (is_known_name(&context->students, row.items[i]) ||
            (or_capitalised && i && is_capitalised(masked, row.items[i - 1]) &&
             is_capitalised(masked, row.items[i])))
            return true;
    return false;
}

bool has_known_name(const ClassContext *context, const char *text) {
    return has_name(context, text, false);
}

bool has_full_name(const ClassContext *context, const char *text) {
    return has_name(context, text, true);
}

const char *own_letters(Arena *arena, const ClassContext *context, const char *text) {
    AUTO(buf_free) Buf letters = {0};
    const WordRow row = words_of(arena, str_of(mask_common_words(arena, context, text)));
    for (size_t i = 0; i < row.count; i++)
        if (row.items[i].kind != WORD_DIGITS)
            buf_add(&letters, row.items[i].text);
    return str_copy(arena, buf_str(&letters)).data;
}

bool may_be_same_name(const ClassContext *context, const char *one, const char *other) {
    AUTO(arena_free) Arena arena = {0};
    const char *a = own_letters(&arena, context, one), *b = own_letters(&arena, context, other);
    /* 张三丰 is not 张三, but `Ann` may be `Ann Lee`, and so may `Lee Ann`. */
    const size_t longer = MAX(strlen(a), strlen(b)), shorter = MIN(strlen(a), strlen(b));
    if (shorter == strlen("张三") && longer == strlen("张三丰") && !text_is_ascii(str_of(a)))
        return false;
    return strstr(arena_printf(&arena, "%s%s", a, a), b) || strstr(b, a);
}

/* GB 2312 has its common characters in the order of their pinyin. 0 for any other. */
static char pinyin_initial(Str character) {
    static const char letters[] = "abcdefghjklmnopqrstwxyz";
    static const uint16_t starts[] = {0xB0A1, 0xB0C5, 0xB2C1, 0xB4EE, 0xB6EA, 0xB7A2,
                                      0xB8C1, 0xB9FE, 0xBBF7, 0xBFA6, 0xC0AC, 0xC2E8,
                                      0xC4C3, 0xC5B6, 0xC5BE, 0xC6DA, 0xC8BB, 0xC8F6,
                                      0xCBFA, 0xCDDA, 0xCEF4, 0xD1B9, 0xD4D1, 0xD7FA};
    AUTO(buf_free) Buf bytes = {0};
    if (!text_convert(&bytes, character, "UTF-8", "GB2312") || bytes.len != 2)
        return 0;
    const unsigned code = (unsigned)(uint8_t)bytes.data[0] << 8 | (uint8_t)bytes.data[1];
    for (size_t i = 0; letters[i]; i++)
        if (code >= starts[i] && code < starts[i + 1])
            return letters[i];
    return 0;
}

bool may_be_pinyin_of(const char *letters, const char *name) {
    AUTO(arena_free) Arena arena = {0};
    const WordRow row = words_of(&arena, str_of(name));
    if (!*letters || row.count < 2 || row.items[0].kind != WORD_HAN)
        return false;
    const char family = pinyin_initial(row.items[0].text),
               given = pinyin_initial(row.items[1].text);
    /* A rare character in the given name has no known initial, and strchr finds 0 in any text. */
    return family && ((*letters == family && strchr(letters + 1, given)) ||
                      (*letters == given && strchr(letters + 1, family)));
}

static int two_digits(Str digits, size_t at) {
    return (digits.data[at] - '0') * 10 + digits.data[at + 1] - '0';
}

bool is_compact_time(Str digits) {
    return (digits.len == 4 || (digits.len == 6 && two_digits(digits, 4) < 60)) &&
           two_digits(digits, 0) < 24 && two_digits(digits, 2) < 60;
}

bool is_compact_date(Str digits) {
    return (digits.len == 8 || is_compact_time(str_slice(digits, 8, SIZE_MAX))) &&
           two_digits(digits, 0) == 20 && two_digits(digits, 4) >= 1 &&
           two_digits(digits, 4) <= 12 && two_digits(digits, 6) >= 1 && two_digits(digits, 6) <= 31;
}

/* Whether nothing in the name is a person's: a Latin word of its own, a Chinese name, a number. */
static bool is_impersonal(Arena *arena, const ClassContext *context, const char *text) {
    const WordRow row = name_words_of(arena, mask_common_words(arena, context, text));
    for (size_t i = 0; i < row.count; i++) {
        const Word word = row.items[i];
        const bool numbers_a_class = starts_with(text + word.end, "班");
        if (word.kind == WORD_LETTERS || is_chinese_name(&context->students, word) ||
            (is_student_number(word) && !numbers_a_class))
            return false;
    }
    return true;
}

static bool has_listed_word(WordRow row, const char *list) {
    for (size_t i = 0; i < row.count; i++)
        if (str_among(row.items[i].text, list))
            return true;
    return false;
}

/* `一班张三` is a student's. */
static bool has_chinese_group(Arena *arena, const ClassContext *context, const char *text) {
    char *rest = arena_take(arena, xstrdup(text));
    if (!mask_chinese(rest, chinese_group_words))
        return false;
    return !has_full_name(context, strrchr(rest, '/'));
}

bool is_group_name(const ClassContext *context, const char *text) {
    AUTO(arena_free) Arena arena = {0};
    return (has_listed_word(words_of(&arena, str_of(text)), group_words) ||
            has_chinese_group(&arena, context, text)) &&
           is_impersonal(&arena, context, text);
}

bool is_team_name(const char *text) {
    return strcasestr(text, "group") || strcasestr(text, "grp") || strstr(text, "组");
}

/* Two small numbers in a row, as in `2026-03-04`, `3.4` and `3月4日`, or one by a month's name. */
static bool has_date(WordRow row) {
    size_t small = 0, numbers = 0;
    bool lettered = false;
    for (size_t i = 0; i < row.count; i++) {
        const Word word = row.items[i];
        numbers += word.kind == WORD_DIGITS;
        small += word.kind == WORD_DIGITS && word.text.len <= 2;
        lettered |= word.kind == WORD_LETTERS;
    }
    return (small >= 2 && (!lettered || numbers >= 3)) || (small && has_listed_word(row, months));
}

bool is_section_name(const ClassContext *context, const char *text) {
    AUTO(arena_free) Arena arena = {0};
    const WordRow row = words_of(&arena, str_of(text));
    return is_group_name(context, text) ||
           ((has_date(row) || has_listed_word(row, time_words) ||
             mask_chinese(arena_take(&arena, xstrdup(text)), chinese_time_words)) &&
            is_impersonal(&arena, context, text));
}
