#include "fix/embedded/hooks.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdio_ext.h>

#include "hunt/sweep/embedded/need.h"
#include "hunt/sweep/embedded/runtime.h"
#include "hunt/sweep/embedded/streams.h"

enum { TEMPORARIES = 8, STEPS_BETWEEN_LOOKS = 32 };

typedef union {
    char as_char;
    int as_int;
    long long as_long;
    float as_float;
    double as_double;
} Value;

/* Hooks take no context, and the runtime's own data outlasts each run. */
static struct {
    ExchangeFile *exchange;
    HookSetting settings[MOST_SETTINGS];
    size_t setting_count;
    uint8_t active[MOST_SITES]; /* one more than the place in `settings`, or 0 */
    uint8_t chosen[MOST_SITES];
    uint8_t *reached;
    uint32_t steps, most_steps, most_output;
    bool stopped;
    Value temporaries[TEMPORARIES];
    size_t next_temporary;
} self; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

static long double value_of(SlotValue operand, void *const *slots) {
    const Value *value = operand.slot == NO_SLOT ? NULL : slots[operand.slot];
    const long double plus = operand.plus;
    switch (value ? (Scalar)operand.scalar : SCALAR_NONE) {
    case SCALAR_CHAR:
        return plus + value->as_char;
    case SCALAR_INT:
        return plus + value->as_int;
    case SCALAR_LONG:
        return plus + value->as_long;
    case SCALAR_FLOAT:
        return plus + value->as_float;
    case SCALAR_DOUBLE:
        return plus + value->as_double;
    default:
        return plus;
    }
}

static void *store(Value *place, Scalar scalar, long double number) {
    switch (scalar) {
    case SCALAR_CHAR:
        place->as_char = (char)(long long)number;
        break;
    case SCALAR_INT:
        place->as_int = (int)(long long)number;
        break;
    case SCALAR_LONG:
        place->as_long = (long long)number;
        break;
    case SCALAR_FLOAT:
        place->as_float = (float)number;
        break;
    default:
        place->as_double = (double)number;
    }
    return place;
}

static int order_of(long double a, long double b) {
    return a < b ? HOLDS_LESS : a > b ? HOLDS_GREATER : HOLDS_EQUAL;
}

static bool holds(const HookSetting *setting, void *const *slots) {
    return setting->detail & order_of(value_of(setting->a, slots), value_of(setting->b, slots));
}

/* NULL if the site is as the student wrote it. */
static const HookSetting *reach(int site) {
    self.reached[site / 8] |= (uint8_t)(1U << site % 8);
    return self.active[site] ? &self.settings[self.active[site] - 1] : NULL;
}

static int at_step(void) {
    self.steps++;
    self.stopped = self.steps > self.most_steps ||
                   (self.steps % STEPS_BETWEEN_LOOKS == 0 &&
                    streams_output().len + __fpending(stdout) > self.most_output);
    if (self.stopped)
        _exit(0);
    return 1;
}

static void print(const HookSetting *setting, void *const *slots) {
    const char *text = exchange_at(self.exchange, setting->text_at);
    if (setting->a.slot != NO_SLOT)
        printf(setting->a.scalar == SCALAR_CHAR ? "%c" : "%d", (int)value_of(setting->a, slots));
    fputs(text, stdout);
}

/* For gaps too. True if the statement is to run. */
static int at_statement(int site, void *const *slots) {
    const HookSetting *setting = reach(site);
    switch (setting ? (Action)setting->action : ACTION_NONE) {
    case ACTION_SKIP:
        return false;
    case ACTION_AND:
        return holds(setting, slots);
    case ACTION_ASSIGN:
        store(slots[setting->a.slot], (Scalar)setting->a.scalar, value_of(setting->b, slots));
        break;
    case ACTION_PRINT:
        print(setting, slots);
        break;
    case ACTION_READ_BYTE:
        getchar();
        break;
    default:
        break;
    }
    return true;
}

static int at_condition(int site, void *const *slots, int truth) {
    const HookSetting *setting = reach(site);
    switch (setting ? (Action)setting->action : ACTION_NONE) {
    case ACTION_AND:
        return truth && holds(setting, slots);
    case ACTION_OR:
        return truth || holds(setting, slots);
    case ACTION_NOT:
        return !truth;
    default:
        return truth;
    }
}

static int at_comparison(int site, int relation, long double a, long double b) {
    const HookSetting *setting = reach(site);
    return ((setting ? setting->detail : relation) & order_of(a, b)) != 0;
}

static void *at_variable(int site, void *const *slots, void *address) {
    const HookSetting *setting = reach(site);
    if (!setting)
        return address;
    if (setting->action == ACTION_ALIAS)
        return slots[setting->a.slot];
    long double value = value_of(setting->a, slots);
    if (setting->action != ACTION_VALUE)
        value = value_of((SlotValue){0, setting->detail, 0}, &address) +
                (setting->action == ACTION_ADD ? value : -value);
    return store(&self.temporaries[self.next_temporary++ % TEMPORARIES], (Scalar)setting->detail,
                 value);
}

static int at_number(int site, void *const *slots, int number) {
    const HookSetting *setting = reach(site);
    return setting ? (int)value_of(setting->a, slots) : number;
}

static const char *at_string(int site, void *const *slots, const char *text) {
    const HookSetting *setting = reach(site);
    return setting && setting->action == ACTION_TEXT && !(setting->detail && holds(setting, slots))
               ? exchange_at(self.exchange, setting->text_at)
               : text;
}

/* c/schema.c declares the same structure in the program. It is filled before the snapshot. */
static __attribute__((constructor)) void connect_schema(void) {
    const struct {
        const uint8_t *chosen;
        __typeof__(at_step) *step;
        __typeof__(at_statement) *statement;
        __typeof__(at_condition) *condition;
        __typeof__(at_variable) *variable;
        __typeof__(at_number) *number;
        __typeof__(at_string) *string;
        __typeof__(at_comparison) *comparison;
    } hooks = {self.chosen, at_step,   at_statement, at_condition,
               at_variable, at_number, at_string,    at_comparison};
    void *in_schema = dlsym(RTLD_DEFAULT, "judge_hooks_");
    need(in_schema != NULL);
    memcpy(in_schema, &hooks, sizeof hooks);
}

void hooks_start(ExchangeFile *exchange, const TrialRow *row, uint8_t *reached) {
    self.exchange = exchange;
    self.setting_count = row->settings_bytes / sizeof(HookSetting);
    need(self.setting_count <= MOST_SETTINGS);
    memcpy(self.settings, exchange_at(exchange, row->settings_at), row->settings_bytes);
    for (size_t i = 0; i < self.setting_count; i++) {
        const HookSetting *setting = &self.settings[i];
        if (setting->action == ACTION_CHOOSE)
            self.chosen[setting->site] = setting->detail;
        else
            self.active[setting->site] = (uint8_t)(i + 1);
    }
    self.reached = memset(reached, 0, row->reached_bytes);
    self.steps = 0;
    self.most_steps = row->most_steps;
    self.most_output = row->most_output;
    self.stopped = false;
}

uint32_t hooks_finish(bool *stopped) {
    for (size_t i = 0; i < self.setting_count; i++)
        self.active[self.settings[i].site] = self.chosen[self.settings[i].site] = 0;
    *stopped = self.stopped;
    return self.steps;
}
