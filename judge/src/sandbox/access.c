#include "sandbox/access.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "sandbox/landlock.h"

enum {
    TO_READ = RIGHT_READ_FILE | RIGHT_READ_DIR | RIGHT_EXECUTE,
    TO_WRITE = TO_READ | RIGHT_WRITE_FILE | RIGHT_TRUNCATE | RIGHT_MAKE_FILE | RIGHT_MAKE_DIR |
               RIGHT_REMOVE_FILE | RIGHT_REMOVE_DIR,
    ON_FILES = RIGHT_READ_FILE | RIGHT_EXECUTE | RIGHT_WRITE_FILE | RIGHT_TRUNCATE,
};

typedef enum { FOR_ALL, FOR_PROGRAMS, FOR_COMPILERS } PathUsers;

/* Not all of /usr: installed problems are under /usr/share, and containers work in /usr/src. */
static const struct {
    const char *path;
    uint64_t rights;
    PathUsers users;
} system_paths[] = {
    {"/usr/lib", TO_READ, FOR_ALL},
    {"/usr/lib64", TO_READ, FOR_ALL},
    {"/usr/local/lib", TO_READ, FOR_ALL},
    {"/usr/local/lib64", TO_READ, FOR_ALL},
    {"/lib", TO_READ, FOR_ALL},
    {"/lib64", TO_READ, FOR_ALL},
    {"/nix/store", TO_READ, FOR_ALL},
    {"/etc/ld.so.cache", TO_READ, FOR_ALL},
    {"/dev/null", TO_WRITE, FOR_ALL},
    {"/etc/localtime", TO_READ, FOR_PROGRAMS},
    {"/usr/share/zoneinfo", TO_READ, FOR_PROGRAMS},
    {"/usr/share/locale", TO_READ, FOR_PROGRAMS},
    {"/dev/urandom", TO_READ, FOR_PROGRAMS},
    {"/dev/random", TO_READ, FOR_PROGRAMS},
    {"/dev/zero", TO_READ, FOR_PROGRAMS},
    {"/usr/include", TO_READ, FOR_COMPILERS},
    {"/usr/local/include", TO_READ, FOR_COMPILERS},
    {"/usr/libexec", TO_READ, FOR_COMPILERS},
    {"/usr/bin", TO_READ, FOR_COMPILERS},
    {"/bin", TO_READ, FOR_COMPILERS},
};

static RulesetAttributes handled_by(int abi) {
    return (RulesetAttributes){
        .files = RIGHTS_OF_ABI_1 | (abi >= 2 ? RIGHT_REFER : 0U) |
                 (abi >= 3 ? RIGHT_TRUNCATE : 0U) | (abi >= 5 ? RIGHT_DEVICE_IOCTL : 0U),
        .network = abi >= 4 ? RIGHTS_OF_TCP : 0U,
        .scopes = abi >= ABI_WITH_SCOPES ? SCOPE_SOCKETS_AND_SIGNALS : 0U,
    };
}

static bool grant(int ruleset, const char *path, uint64_t rights, Error *error) {
    AUTO_CLOSE int fd = open(path, O_PATH | O_CLOEXEC);
    if (fd < 0 && (errno == ENOENT || errno == ENOTDIR || errno == EACCES))
        return true;
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0)
        return fail_system(error, "cannot open %s", path);
    const PathBeneath rule = {S_ISDIR(status.st_mode) ? rights : rights & ON_FILES, fd};
    return syscall(CALL_ADD_RULE, ruleset, RULE_PATH_BENEATH, &rule, 0L) == 0 ||
           fail_system(error, "cannot add %s to a Landlock ruleset", path);
}

int access_ruleset(const Access *access, int abi, bool compiler, Error *error) {
    const RulesetAttributes handled = handled_by(abi);
    int ruleset = (int)syscall(CALL_CREATE_RULESET, &handled, sizeof handled, 0L);
    bool whole = ruleset >= 0 || fail_system(error, "cannot make a Landlock ruleset");
    for (size_t i = 0; whole && i < COUNT_OF(system_paths); i++)
        if (system_paths[i].users != (compiler ? FOR_PROGRAMS : FOR_COMPILERS))
            whole =
                grant(ruleset, system_paths[i].path, system_paths[i].rights & handled.files, error);
    for (size_t i = 0; whole && i < access->readable.count; i++)
        whole = grant(ruleset, access->readable.items[i], TO_READ, error);
    for (size_t i = 0; whole && i < access->writable.count; i++)
        whole = grant(ruleset, access->writable.items[i], TO_WRITE & handled.files, error);
    if (!whole)
        fd_close(&ruleset);
    return ruleset;
}
