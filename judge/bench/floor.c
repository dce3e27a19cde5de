/* Baselines that a script cannot time.
 *
 *   floor spawn PROGRAM INPUT COUNT   vfork + execve + wait4, COUNT times
 *   floor compare ANSWER OUTPUT       the judge's comparer alone; exit status 0 on AC
 */
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/bytes.h"
#include "compare/compare.h"

static bool spawn_once(char *program) {
    char *const arguments[] = {program, NULL}, *const environment[] = {NULL};
    const pid_t child = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
    if (child == 0) {
        execve(program, arguments, environment);
        _exit(127);
    }
    int status;
    return child > 0 && wait4(child, &status, 0, NULL) == child && status == 0;
}

static int spawn(char *program, const char *input, long count) {
    if (dup2(open(input, O_RDONLY | O_CLOEXEC), 0) < 0 ||
        dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), 1) < 0)
        return 2;
    while (count-- > 0)
        if (lseek(0, 0, SEEK_SET) != 0 || !spawn_once(program))
            return 1;
    return 0;
}

static int compare(const char *answer_path, const char *output_path) {
    const Text answer = {.fd = open(answer_path, O_RDONLY)},
               output = {.fd = open(output_path, O_RDONLY)};
    Comparison found;
    if (answer.fd < 0 || output.fd < 0 ||
        !compare_texts(COMPARE_HUSTOJ_2015, (Tolerance){0}, answer, output, &found))
        return 2;
    return found.verdict != VERDICT_AC;
}

int main(int count, char **arguments) {
    if (count == 5 && streq(arguments[1], "spawn"))
        return spawn(arguments[2], arguments[3], strtol(arguments[4], NULL, 10));
    if (count == 4 && streq(arguments[1], "compare"))
        return compare(arguments[2], arguments[3]);
    return 2;
}
