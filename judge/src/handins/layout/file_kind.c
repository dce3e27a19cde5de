#include "handins/layout/file_kind.h"

#include "archive/archive.h"
#include "base/path.h"

static const struct {
    const char *endings; /* each followed by a space */
    Message message;
} kinds[] = {
    [KIND_ARCHIVE] = {"", MSG("is an archive under another name")},
    [KIND_EMPTY] = {"", MSG("is empty")},
    [KIND_WORD] = {".doc .docx .rtf .odt .wps .pages ", MSG("is a Word file, not source code")},
    [KIND_DOCUMENT] = {".pdf .ppt .pptx .xls .xlsx ", MSG("is a document, not source code")},
    [KIND_PICTURE] = {".png .jpg .jpeg .gif .bmp .heic .webp .tif .tiff .mp4 .mov ",
                      MSG("is a picture or a screenshot, not source code")},
    [KIND_PAGE] = {".html .htm .url ", MSG("is online text or a link, not a source file")},
    [KIND_BINARY] = {".exe .out .o .obj .class .pyc .dll .so .a .lib .pdb .ilk .lnk ",
                     MSG("is an executable or other binary file, not source code")},
    [KIND_HEADER] = {".h .hh .hpp .hxx .inc .inl .tpp ",
                     MSG("is a header, and no source came with it")},
    [KIND_OTHER] = {"", MSG("does not have the ending of a source file")},
    [KIND_RECEIPT] = {"", MSG("is a receipt, and no file came with it")},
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

Message kind_message(FileKind kind) {
    return kinds[kind].message;
}

size_t stem_length(const Languages *languages, const char *name) {
    if (is_archive_name(name))
        return strlen(name) - archive_ending(name);
    AUTO_FREE char *stem = xstrndup(name, strlen(name) - strlen(path_extension(name)));
    return strlen(stem) - (language_of_name(languages, stem) ? strlen(path_extension(stem)) : 0);
}
