#include "hunt/sweep/imports.h"

#include <link.h>

/* Each list has a space before and after every name. What is missing here changes or shows state in
 * the kernel (descriptors, mappings, signals, timers, CPU time), or shows that the standard streams
 * do not start at offset 0. */
static const char safe_functions[] =
    " __libc_start_main __gmon_start__ __stack_chk_fail __assert_fail __errno_location "
    " __tls_get_addr __gxx_personality_v0 __dynamic_cast __pthread_key_create __uflow __overflow "
    " exit _exit _Exit abort atexit on_exit system _setjmp longjmp _longjmp "
    " malloc calloc realloc free qsort bsearch abs labs llabs div ldiv lldiv "
    " atoi atol atoll atof strtol strtoll strtoul strtoull strtod strtof strtold "
    " rand srand rand_r random srandom drand48 lrand48 srand48 time gettimeofday difftime "
    " scanf fscanf sscanf vscanf vfscanf vsscanf getchar getc fgetc _IO_getc ungetc gets fgets "
    " getline getdelim fread feof ferror clearerr fileno isatty setbuf setvbuf fflush "
    " printf fprintf sprintf snprintf vprintf vfprintf vsprintf vsnprintf putchar putc fputc "
    " _IO_putc puts fputs fwrite perror "
    " memset memcpy memmove mempcpy memcmp memchr memrchr memmem bcmp bzero strlen strnlen strcpy "
    " strncpy stpcpy strcat strncat strcmp strncmp strcasecmp strncasecmp strcoll strchr strrchr "
    " strstr strspn strcspn strpbrk strtok strtok_r strsep strdup strndup strerror "
    " isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper "
    " isxdigit tolower toupper ";
/* With `f` and `l` after them too. */
static const char mathematics[] =
    " sqrt cbrt pow hypot exp exp2 exp10 expm1 log log2 log10 log1p sin cos tan sincos asin acos "
    " atan atan2 sinh cosh tanh asinh acosh atanh erf erfc lgamma tgamma fabs floor ceil trunc "
    " round lround llround rint lrint llrint nearbyint fmod remainder modf frexp ldexp scalbn fmin "
    " fmax fdim fma copysign nextafter cabs carg cexp csqrt cpow fesetround fegetround ";
/* Safe too, but they reach past stdio to the standard descriptors. */
static const char descriptor_functions[] = " read write ";
static const char closing_functions[] = " close fclose freopen freopen64 ";
static const char *const descriptor_cxx_parts[] = {"char_traitsIw", NULL};

/* The C++ library and the compiler's own helpers. */
static const char *const safe_prefixes[] = {
    "_ZSt",   "_ZNS",     "_ZNKS", "_ZT",      "_Zn",        "_Zd",    "_ZN9__gnu_cxx",
    "__cxa_", "_Unwind_", "_ITM_", "__ctype_", "__div",      "__udiv", "__mod",
    "__umod", "__mul",    "__fix", "__float",  "__popcount", "__powi"};
static const char *const unsafe_cxx_parts[] = {
    "thread", "future", "condition_variable", "filesystem", "fstream",       "filebuf",
    "seek",   "tell",   "align_val_t",        "basic_file", "6localeC1EPKc", NULL};

static Str without_prefix(Str name, const char *prefix) {
    return str_starts(name, prefix) ? str_slice(name, strlen(prefix), SIZE_MAX) : name;
}

static Str without_suffix(Str name, const char *suffix) {
    const size_t rest = name.len - MIN(name.len, strlen(suffix));
    return str_is(str_slice(name, rest, SIZE_MAX), suffix) ? str_slice(name, 0, rest) : name;
}

/* The name that the source used, which the C library's headers replace. */
static Str plain_name(Str symbol) {
    Str name = without_suffix(symbol, "_chk");
    if (name.len < symbol.len)
        name = without_prefix(name, "__");
    name = without_prefix(without_prefix(name, "__isoc99_"), "__isoc23_");
    return without_suffix(name, "_unlocked");
}

static bool has_cxx_part(Str name, const char *const *parts) {
    while (*parts && !str_find(name, *parts))
        parts++;
    return *parts && str_starts(name, "_Z");
}

static Reach reach_of(Str name) {
    if (str_among(name, closing_functions))
        return REACH_CLOSES;
    const bool direct =
        str_among(name, descriptor_functions) || has_cxx_part(name, descriptor_cxx_parts);
    return direct ? REACH_DESCRIPTORS : REACH_STDIO;
}

static bool is_safe(Str name) {
    if (has_cxx_part(name, unsafe_cxx_parts))
        return false;
    for (size_t i = 0; i < COUNT_OF(safe_prefixes); i++)
        if (str_starts(name, safe_prefixes[i]))
            return true;
    return str_among(name, safe_functions) || reach_of(name) != REACH_STDIO ||
           str_among(name, mathematics) || str_among(without_suffix(name, "f"), mathematics) ||
           str_among(without_suffix(name, "l"), mathematics);
}

/* Copies entry `index` of the table at `offset`. */
static bool read_entry(Str file, uint64_t offset, size_t index, void *entry, size_t size) {
    const Str bytes = str_slice(str_slice(file, offset, SIZE_MAX), index * size, size);
    if (bytes.len == size)
        memcpy(entry, bytes.data, size);
    return bytes.len == size;
}

static bool find_symbols(Str file, Str *symbols, Str *names) {
    ElfW(Ehdr) header;
    ElfW(Shdr) section;
    if (!str_starts(file, ELFMAG) || !read_entry(file, 0, 0, &header, sizeof header) ||
        header.e_shentsize != sizeof section)
        return false;
    for (size_t i = 0; i < header.e_shnum; i++) {
        if (!read_entry(file, header.e_shoff, i, &section, sizeof section))
            return false;
        if (section.sh_type != SHT_DYNSYM)
            continue;
        *symbols = str_slice(file, section.sh_offset, section.sh_size);
        if (!read_entry(file, header.e_shoff, section.sh_link, &section, sizeof section))
            return false;
        *names = str_slice(file, section.sh_offset, section.sh_size);
        return true;
    }
    return false;
}

Imports imports_of(Str executable) {
    enum { LONGEST_NAME = 1024 };
    Imports imports = {0};
    Str symbols, names;
    if (!find_symbols(executable, &symbols, &names))
        return imports;
    ElfW(Sym) symbol;
    for (size_t i = 1; read_entry(symbols, 0, i, &symbol, sizeof symbol); i++) {
        Str rest = str_slice(names, symbol.st_name, LONGEST_NAME), name;
        if (symbol.st_shndx != SHN_UNDEF || !str_next(&rest, '\0', &name))
            continue;
        name = plain_name(name);
        imports.dynamic |= str_is(name, "__libc_start_main");
        imports.reach = MAX(imports.reach, reach_of(name));
        if (!imports.unsafe.len && !is_safe(name))
            imports.unsafe = name;
    }
    return imports;
}
