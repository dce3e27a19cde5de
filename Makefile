# `make` builds build/judge and installs nothing. `make help` lists the other targets.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
# Debian's pytest belongs to the system's Python, which need not be the first on PATH.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
# Without bytecode, each process of pytest spends seconds on reading the tests.
PYTEST = JUDGE=$(abspath $(BUILD)/judge) PYTHONDONTWRITEBYTECODE= $(PYTHON) -m pytest
VERSION := 1.0.0
MAKEFLAGS += --no-builtin-rules
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell nproc)
endif

LIBRARIES := yaml-0.1 libseccomp libsodium jansson libutf8proc expat md4c-html md4c libarchive zlib \
	libpcre2-8
WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes \
	-Wmissing-prototypes -Wwrite-strings -Wvla
LANGUAGE := -std=gnu11 -D_GNU_SOURCE -DJUDGE_VERSION='"$(VERSION)"' -iquote judge/src \
	$(shell $(PKG_CONFIG) --cflags $(LIBRARIES) 2>/dev/null)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) -MMD -MP
LINK = $(CC) $(CFLAGS) $(SANITIZE) $(LDFLAGS) -pthread -Wl,--build-id,--as-needed
LIBS = $(shell $(PKG_CONFIG) --libs $(LIBRARIES)) -lxlsxwriter -lm

# Code in an `embedded` folder is built apart, and carried inside the binary by EMBED.
SOURCES := $(sort $(shell find judge/src -name '*.c' -not -path '*/embedded/*'))
OBJECTS := $(SOURCES:judge/src/%.c=$(BUILD)/obj/%.o) $(BUILD)/po/catalogues.o
CORE := $(BUILD)/libjudge.a
UNIT_TESTS := $(patsubst judge/tests/unit/%.c,$(BUILD)/unit/%,$(wildcard judge/tests/unit/test_*.c))

.PHONY: all help deps have-deps demo test plain-test unit-test cli-test sanitize-test clean
.DELETE_ON_ERROR:

all: $(BUILD)/judge ## build the judge

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1\t\2/p' $(MAKEFILE_LIST) | expand -t 16

deps: ## install the packages that are missing
	@judge/packaging/deps.sh install build test

have-deps:
	@CC='$(CC)' judge/packaging/deps.sh check build

$(BUILD)/obj/%.o: judge/src/%.c | have-deps
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) $(CFLAGS) $(SANITIZE) -pthread -Wa,-Ijudge/src,-I$(BUILD) -c $< -o $@

$(CORE): $(filter-out $(BUILD)/obj/cli/main.o,$(OBJECTS))
	@rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/judge: $(OBJECTS)
	@echo "LINK $@"
	@$(LINK) $^ $(LIBS) -o $@

# EMBED(name, "file") makes the object depend on the file, in judge/src or else in the build folder.
EMBEDS := $(shell grep -H '^EMBED' $(SOURCES) | sed 's/\.c:.*"\(.*\)".*/:\1/')
embed_rule = $(1:judge/src/%=$(BUILD)/obj/%.o): $(or $(wildcard judge/src/$(2)),$(BUILD)/$(2))
$(foreach pair,$(EMBEDS),$(eval \
	$(call embed_rule,$(word 1,$(subst :, ,$(pair))),$(word 2,$(subst :, ,$(pair))))))

$(BUILD)/unit/%: judge/tests/unit/%.c $(CORE)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) $(CFLAGS) $(SANITIZE) $(LDFLAGS) -pthread $< $(CORE) $(LIBS) -lcmocka -o $@

# The packages may be missing when make first reads this file, so the work goes to a second make.
demo: deps ## judge the shipped solutions of 过河卒
	@$(MAKE) --no-print-directory all
	@$(BUILD)/judge run guohezu solutions/guohezu || test $$? -eq 1

# Every test runs on the sanitized judge. Those that the sanitizers could change run again on the
# plain one, as judge/tests/cli/conftest.py describes.
test: export REPEAT_LIST = $(abspath $(BUILD))/tests-to-repeat.txt
test: deps ## run all tests
	@mkdir -p $(BUILD) && : >"$$REPEAT_LIST"
	@$(MAKE) --no-print-directory all
	@$(MAKE) --no-print-directory sanitize-test; sanitized=$$?; \
	$(MAKE) --no-print-directory cli-test && exit $$sanitized

plain-test: deps ## run all tests only on the plain judge
	@$(MAKE) --no-print-directory all unit-test
	@$(MAKE) --no-print-directory cli-test

unit-test: $(UNIT_TESTS)
	@status=0; for test in $^; do $$test || status=1; done; exit $$status

# The timed tests run alone. Then files of tests run side by side, one more than there are cores, as
# some wait. Status 5 means that PYTEST_FLAGS selects no test. That is an error if it holds for both,
# except where the plain judge only repeats tests.
cli-test: $(BUILD)/judge
	@$(PYTEST) judge/tests -m timed $(PYTEST_FLAGS); timed=$$?; \
	$(PYTEST) judge/tests -m 'not timed' -n $$(($$(nproc) + 1)) --dist loadfile $(PYTEST_FLAGS); \
	case "$$timed $$?" in '0 0' | '0 5' | '5 0') ;; \
	'5 5') test -n "$$REPEAT_LIST" -a -z "$(SANITIZE)" ;; *) exit 1 ;; esac

# The tests start the judge thousands of times, and it starts sooner with GCC's sanitizers linked in.
STATIC_SANITIZERS = $(if $(findstring clang,$(shell $(CC) --version)),, \
	$(if $(wildcard $(shell $(CC) -print-file-name=libasan.a)),-static-libasan -static-libubsan))

sanitize-test: ## run all tests only on a judge built with ASan and UBSan
	@$(MAKE) --no-print-directory plain-test BUILD=$(BUILD)-sanitized CFLAGS='-Og -g1' \
		SANITIZE='-fsanitize=address,undefined -fno-sanitize-recover=all' \
		LDFLAGS='$(LDFLAGS) -no-pie $(STATIC_SANITIZERS)'

clean: ## remove what was built
	rm -rf $(BUILD) $(BUILD)-* judge/tests/cli/__pycache__

include $(wildcard judge/*/*.mk judge/src/*/embedded/*.mk judge/src/*/*/embedded/*.mk judge/tests/*/*.mk)
-include $(OBJECTS:.o=.d) $(UNIT_TESTS:=.d) $(wildcard $(BUILD)/embedded/*.d)
