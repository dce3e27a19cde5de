/* Landlock's interface, as far as we use it. Stated here because the headers of the machine that
 * builds the judge may be older than the kernel that runs it. */
#pragma once

#include <stdint.h>

enum { CALL_CREATE_RULESET = 444, CALL_ADD_RULE = 445, CALL_RESTRICT_SELF = 446 };
enum { ASK_ABI_VERSION = 1, RULE_PATH_BENEATH = 1 };

enum {
    RIGHT_EXECUTE = 1 << 0,
    RIGHT_WRITE_FILE = 1 << 1,
    RIGHT_READ_FILE = 1 << 2,
    RIGHT_READ_DIR = 1 << 3,
    RIGHT_REMOVE_DIR = 1 << 4,
    RIGHT_REMOVE_FILE = 1 << 5,
    RIGHT_MAKE_DIR = 1 << 7,
    RIGHT_MAKE_FILE = 1 << 8,
    RIGHTS_OF_ABI_1 = (1 << 13) - 1,
    RIGHT_REFER = 1 << 13,        /* from ABI 2 */
    RIGHT_TRUNCATE = 1 << 14,     /* from ABI 3 */
    RIGHT_DEVICE_IOCTL = 1 << 15, /* from ABI 5 */
    RIGHTS_OF_TCP = 3,            /* from ABI 4 */
    SCOPE_SOCKETS_AND_SIGNALS = 3,
    ABI_WITH_SCOPES = 6,
};

typedef struct {
    uint64_t files, network, scopes;
} RulesetAttributes;

typedef struct __attribute__((packed)) {
    uint64_t rights;
    int32_t fd;
} PathBeneath;
