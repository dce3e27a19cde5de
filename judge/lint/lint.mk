# Sample programs in judge/tests/data and solutions/ are faulty on purpose, and are not checked.
LINT_C := $(shell find judge -name '*.[ch]' -not -path 'judge/tests/data/*' -not -path '*/seeds/*')
LINT_SCRIPTS := .ci/run $(shell find judge .github -name '*.sh' -o -name '*.sbatch' 2>/dev/null)
LINT_PYTHON := $(filter-out $(shell sed 1d judge/lint/unchecked-python.txt), \
	$(shell find judge -name '*.py' -not -path 'judge/tests/data/*' -not -path '*/seeds/*'))
# clang-tidy is slow to start, so one process checks a whole folder. Its va_list checks are right
# only in a process's first file, so the files that they concern are checked alone.
TIDY := $(patsubst %,tidy/%,$(filter %.c,$(LINT_C)))
TIDY_ALONE := $(shell grep -lE '\<va_(list|start|copy|arg|end)\>' $(filter %.c,$(LINT_C)))
TIDY_TOGETHER := $(filter-out $(TIDY_ALONE),$(filter %.c,$(LINT_C)))
TIDY_FOLDERS := $(patsubst %/,tidy/%,$(sort $(dir $(TIDY_TOGETHER))))

.PHONY: lint lint-format lint-scripts lint-python lint-layers lint-cycles lint-type-names \
	lint-werror lint-cppcheck format $(TIDY) $(TIDY_FOLDERS)

lint: lint-format lint-scripts lint-python lint-po lint-layers lint-cycles lint-type-names lint-werror lint-cppcheck $(TIDY_FOLDERS) $(TIDY_ALONE:%=tidy/%) ## run the static checks

format: ## format all C
	clang-format -i $(LINT_C)

lint-format:
	@echo "clang-format"; clang-format --dry-run -Werror $(LINT_C)

lint-scripts:
	@echo "shellcheck"; shellcheck $(LINT_SCRIPTS)

lint-python:
	@echo "flake8"; flake8 --config judge/lint/python.ini $(LINT_PYTHON)
	@echo "mypy"; mypy --config-file judge/lint/python.ini --cache-dir $(BUILD)/mypy \
		$(filter-out judge/tests/%,$(LINT_PYTHON))

lint-layers:
	@echo "layers"; judge/lint/layers.sh

lint-cycles: $(OBJECTS)
	@echo "cycles"; $(PYTHON) -B judge/lint/cycles.py judge/src $(BUILD)/obj

lint-type-names:
	@echo "type names"; $(PYTHON) -B judge/lint/type_names.py judge/src

# All in a folder of this name is built with -Werror, so one that is up to date has passed.
lint-werror:
	@$(MAKE) --no-print-directory all BUILD=$(BUILD:-werror=)-werror CPPFLAGS='$(CPPFLAGS) -Werror'

lint-cppcheck:
	@echo "cppcheck"; cppcheck --quiet --error-exitcode=1 --std=c11 --inline-suppr \
		--enable=warning,performance,portability -D__GNUC__ -D__LP64__ -DJUDGE_VERSION='""' \
		-I judge/src judge/src

tidy = out=$$(clang-tidy --quiet $(1) -- $(LANGUAGE) $(WARNINGS) -Wno-missing-prototypes 2>&1) || \
	{ echo "$$out"; exit 1; }

$(TIDY): tidy/%:
	@$(call tidy,$*)

$(TIDY_FOLDERS): tidy/%:
	@$(call tidy,'--checks=-clang-analyzer-valist.*' $(filter $(TIDY_TOGETHER),$(wildcard $*/*.c)))
