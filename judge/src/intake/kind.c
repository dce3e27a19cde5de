#include "intake/kind.h"

#include <fnmatch.h>

#include "base/path.h"
#include "intake/archive.h"

static const struct {
    const char *endings; /* each followed by a space */
    Phrase phrase;
} kinds[] = {
    [KIND_ARCHIVE] = {"", {"is an archive under another name", "是改了扩展名的压缩包"}},
    [KIND_EMPTY] = {"", {"is empty", "是空的"}},
    [KIND_WORD] = {".doc .docx .rtf .odt .wps .pages ",
                   {"is a Word file, not source code", "是 Word 文档，不是源代码"}},
    [KIND_DOCUMENT] = {".pdf .ppt .pptx .xls .xlsx ",
                       {"is a document, not source code", "是文档，不是源代码"}},
    [KIND_PICTURE] = {".png .jpg .jpeg .gif .bmp .heic .webp .tif .tiff .mp4 .mov ",
                      {"is a picture or a screenshot, not source code",
                       "是图片或截图，不是源代码"}},
    [KIND_PAGE] = {".html .htm .url ",
                   {"is online text or a link, not a source file", "是在线文本或链接，不是源文件"}},
    [KIND_BINARY] = {".exe .out .o .obj .class .pyc .dll .so .a .lib .pdb .ilk .lnk ",
                     {"is an executable or other binary file, not source code",
                      "是可执行文件或其他二进制文件，不是源代码"}},
    [KIND_HEADER] = {".h .hh .hpp .hxx .inc .inl .tpp ",
                     {"is a header, and no source came with it", "是头文件，但没有源文件"}},
    [KIND_OTHER] = {"",
                    {"does not have the ending of a source file", "的扩展名不是源文件的扩展名"}},
    [KIND_RECEIPT] = {"", {"is a receipt, and no file came with it", "是提交回执，没有附带文件"}},
};

FileKind kind_of_name(const Languages *languages, const char *path) {
    if (language_of_name(languages, path))
        return KIND_SOURCE;
    if (is_archive_name(path_base(path)))
        return KIND_ARCHIVE;
    AUTO_FREE char *ending = xasprintf("%s ", path_extension(path));
    for (FileKind kind = KIND_WORD; kind < KIND_OTHER && *ending == '.'; kind++)
        if (strcasestr(kinds[kind].endings, ending))
            return kind;
    return KIND_OTHER;
}

FileKind kind_of_content(Str raw, Str text) {
    static const struct {
        const char *start;
        FileKind kind;
    } signatures[] = {
        {"\xD0\xCF\x11\xE0", KIND_WORD}, {"{\\rtf", KIND_WORD},     {"%PDF-", KIND_DOCUMENT},
        {"\x89PNG", KIND_PICTURE},       {"GIF8", KIND_PICTURE},    {"\xFF\xD8\xFF", KIND_PICTURE},
        {"\177ELF", KIND_BINARY},        {"MZ\x90", KIND_BINARY},   {"Rar!\x1A", KIND_ARCHIVE},
        {"7z\xBC\xAF", KIND_ARCHIVE},    {"\x1F\x8B", KIND_ARCHIVE}};
    if (str_starts(raw, "PK\3\4"))
        return str_find(raw, "word/") ? KIND_WORD : KIND_ARCHIVE;
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (str_starts(raw, signatures[i].start))
            return signatures[i].kind;
    return str_trim(text).len ? KIND_SOURCE : KIND_EMPTY;
}

Phrase kind_phrase(FileKind kind) {
    return kinds[kind].phrase;
}

size_t stem_length(const Languages *languages, const char *name) {
    if (is_archive_name(name))
        return strlen(name) - archive_ending(name);
    AUTO_FREE char *stem = xstrndup(name, strlen(name) - strlen(path_extension(name)));
    return strlen(stem) - (language_of_name(languages, stem) ? strlen(path_extension(stem)) : 0);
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
