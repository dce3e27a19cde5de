#include "archive/member.h"

#include <fnmatch.h>
#include <utf8proc.h>

#include "base/index.h"
#include "base/path.h"

Message flaw_message(Flaw flaw) {
    static const Message messages[] = {
        [FLAW_SPECIAL] = MSG("is a link or a device, and was not followed"),
        [FLAW_CLIMBS] = MSG("has a path that climbs out, and was not unpacked"),
        [FLAW_ENCRYPTED] = MSG("is encrypted"),
        [FLAW_DAMAGED] = MSG("is damaged"),
        [FLAW_FORBIDDEN] = MSG("may not be read by this user"),
        [FLAW_TOO_BIG] = MSG("is too big when unpacked"),
        [FLAW_TOO_MANY] = MSG("holds too many files"),
        [FLAW_TOO_DEEP] = MSG("is nested too deeply"),
        [FLAW_DEFLATE64] = MSG(
            "is packed with the zip method Deflate64, which judge cannot read; unpack it first"),
        [FLAW_SHRINK] =
            MSG("is packed with the zip method Shrink, which judge cannot read; unpack it first"),
        [FLAW_REDUCE] =
            MSG("is packed with the zip method Reduce, which judge cannot read; unpack it first"),
        [FLAW_IMPLODE] =
            MSG("is packed with the zip method Implode, which judge cannot read; unpack it first"),
        [FLAW_SOLID_RAR] = MSG(
            "is packed with the solid method of RAR 4, which judge cannot read; unpack it first"),
        [FLAW_OTHER_METHOD] = MSG(
            "is packed with a rare compression method, which judge cannot read; unpack it first"),
    };
    return messages[flaw];
}

bool is_debris(const char *path) {
    static const char *const patterns[] = {
        /* systems and editors */
        ".?*", "__MACOSX", "Thumbs.db", "desktop.ini", "~$*", "tempCodeRunnerFile.*", "__history",
        "__recovery",
        /* builds */
        "CMakeFiles", "cmake-build-*", "_deps", "*_autogen", "meson-private", "*.dSYM",
        "DerivedData", "*.xcodeproj", "__pycache__", "*.egg-info",
        /* other people's packages */
        "site-packages", "dist-packages", "__pypackages__", "node_modules", "vcpkg_installed"};
    Str rest = str_of(path), part;
    while (str_next(&rest, '/', &part)) {
        AUTO_FREE char *name = xstrndup(part.data, part.len);
        /* Moodle needs two names, so a student with one is often entered as `. Name`. */
        if (starts_with(name, ". ") && strstr(name, "_assignsubmission_"))
            continue;
        for (size_t i = 0; i < COUNT_OF(patterns); i++)
            if (fnmatch(patterns[i], name, 0) == 0)
                return true;
    }
    return false;
}

/* A Python environment may be the project's own folder, so only its usual contents count. */
static bool is_in_environment(Index environments, const char *name) {
    static const char *const contents =
        "bin Scripts lib Lib lib64 libs include Include share etc man ssl pkgs DLLs Library Tools "
        "conda-meta compiler_compat pyvenv.cfg";
    Str rest = str_of(name), part;
    while (environments.count && str_next(&rest, '/', &part)) {
        AUTO_FREE char *folder = xstrndup(name, (size_t)(part.data - name));
        if (str_among(part, contents) && index_has(environments, folder))
            return true;
    }
    return false;
}

void members_mark_debris(Members members) {
    AUTO(arena_free) Arena arena = {0};
    Index environments = {0}; /* folders, each with its slash */
    for (size_t i = 0; i < members.count; i++) {
        const char *name = members.items[i].name, *base = path_base(name);
        const char *mark = streq(base, "pyvenv.cfg") ? base : strstr(name, "conda-meta/");
        if (mark)
            index_add(&arena, &environments, arena_copy(&arena, name, (size_t)(mark - name)), 0);
    }
    index_sort(&environments);
    for (size_t i = 0; i < members.count; i++) {
        Member *member = &members.items[i];
        member->is_debris =
            is_debris(member->name) || is_in_environment(environments, member->name);
    }
}

/* The alphabet of a letter that takes two bytes in UTF-8, from 1; 0 for any other character. */
static size_t alphabet_of(int32_t code) {
    static const int32_t starts[] = {0x80, 0x250, 0x370, 0x400, 0x530, 0x590, 0x600, 0x700};
    if (code >= 0x800 || (code >= 0x300 && code < 0x370))
        return 0;
    size_t alphabet = 0;
    while (alphabet < COUNT_OF(starts) && code >= starts[alphabet])
        alphabet++;
    return alphabet;
}

/* GBK that happens to be valid UTF-8 reads as neighbours from different alphabets. */
static bool looks_garbled(const char *utf8) {
    size_t previous = 0;
    for (const uint8_t *at = (const uint8_t *)utf8; *at;) {
        int32_t code;
        at += utf8proc_iterate(at, -1, &code);
        const size_t alphabet = alphabet_of(code);
        if (previous && alphabet && alphabet != previous)
            return true;
        previous = alphabet;
    }
    return false;
}

static bool is_known(KnownNames known_names, const char *name) {
    return known_names.knows && known_names.knows(name, known_names.context);
}

/* Text in a code page hardly ever passes for UTF-8 of three bytes a character, as Chinese is. */
static bool is_plainly_utf8(Str raw) {
    for (size_t i = 0; i < raw.len; i++)
        if (((uint8_t)raw.data[i] & 0xE0) == 0xC0)
            return false;
    return text_is_utf8(raw);
}

/* Higher for a likelier charset; negative if some name cannot be in it. The parts of a path count
 * apart, as a folder on disk may have been unpacked from archives of several kinds. */
static long rate_charset(const char *charset, Members members, KnownNames known_names) {
    AUTO(buf_free) Buf name = {0};
    const bool utf8 = streq(charset, "UTF-8");
    long known = 0;
    bool garbled = false;
    for (size_t i = 0; i < members.count; i++) {
        Str rest = str_of(members.items[i].name), raw;
        while (!members.items[i].is_utf8 && str_next(&rest, '/', &raw)) {
            if (is_plainly_utf8(raw))
                continue;
            buf_truncate(&name, 0);
            if (!text_convert(&name, raw, charset, "UTF-8")) {
                if (!text_is_utf8(raw))
                    return -1;
                continue;
            }
            known += is_known(known_names, name.data);
            garbled |= utf8 && looks_garbled(name.data);
        }
    }
    return 2 * known + !garbled;
}

static const char *choose_charset(Members members, KnownNames known_names) {
    static const char *const charsets[] = {"UTF-8", "GB18030", "CP437"};
    const char *best = charsets[0];
    long best_rating = -1;
    for (size_t i = 0; i < COUNT_OF(charsets); i++) {
        const long rating = rate_charset(charsets[i], members, known_names);
        if (rating > best_rating) {
            best = charsets[i];
            best_rating = rating;
        }
    }
    return best;
}

/* Archivers store in UTF-8 just those names that their code page lacks, so a few may differ. */
static void add_decoded(Buf *name, Str part, const char *charset, KnownNames known_names) {
    AUTO(buf_free) Buf converted = {0};
    AUTO_FREE char *raw = xstrndup(part.data, part.len);
    const bool converts = !text_is_ascii(part) && text_convert(&converted, part, charset, "UTF-8");
    if (converts && (!text_is_utf8(part) || is_known(known_names, converted.data) ||
                     (!is_plainly_utf8(part) && !is_known(known_names, raw))))
        buf_add(name, buf_str(&converted));
    else
        text_add_repaired(name, part);
}

static char *decode(const Member *member, const char *charset, KnownNames known_names) {
    if (text_is_ascii(str_of(member->name)))
        return xstrdup(member->name);
    AUTO(buf_free) Buf name = {0};
    for (const char *at = member->name; *at;) {
        const size_t length = strcspn(at, "/"), slashes = strspn(at + length, "/");
        add_decoded(&name, (Str){at, length}, member->is_utf8 ? "UTF-8" : charset, known_names);
        buf_add(&name, (Str){at + length, slashes});
        at += length + slashes;
    }
    char *composed = (char *)utf8proc_NFC((const uint8_t *)name.data);
    return composed ? composed : buf_take(&name);
}

static void set_name(Arena *arena, Member *member, char *name) {
    for (char *at = name; (at = strchr(at, '\\'));)
        *at = '/';
    AUTO(buf_free) Buf tidy = {0};
    bool climbs = name[0] == '/';
    Str rest = str_of(name), part;
    while (str_next(&rest, '/', &part)) {
        climbs |= str_is(part, "..");
        if (!part.len || str_is(part, ".") || str_is(part, ".."))
            continue;
        if (tidy.len)
            buf_putc(&tidy, '/');
        buf_add(&tidy, part);
    }
    member->name = str_copy(arena, buf_str(&tidy)).data;
    if (climbs)
        member->flaw = FLAW_CLIMBS;
}

void members_decode_names(Arena *arena, Members members, KnownNames known_names) {
    const char *charset = choose_charset(members, known_names);
    for (size_t i = 0; i < members.count; i++) {
        AUTO_FREE char *name = decode(&members.items[i], charset, known_names);
        set_name(arena, &members.items[i], name);
    }
    members_mark_debris(members);
}

const char *path_tidied(Arena *arena, const char *path) {
    Member member = {.name = path};
    members_decode_names(arena, (Members){&member, 1, 1}, (KnownNames){0});
    return member.name;
}
