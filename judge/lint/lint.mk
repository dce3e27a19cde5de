# Sample programs in judge/tests/data and solutions/ are faulty on purpose, and are not checked.
LINT_C := $(shell find judge -name '*.[ch]' -not -path 'judge/tests/data/*' -not -path '*/seeds/*')
LINT_SCRIPTS := .ci/run $(shell find judge .github -name '*.sh' -o -name '*.sbatch' 2>/dev/null)
TIDY := $(patsubst %,tidy/%,$(filter %.c,$(LINT_C)))

.PHONY: lint lint-format lint-scripts lint-layers lint-werror lint-cppcheck format $(TIDY)

lint: lint-format lint-scripts lint-layers lint-werror lint-cppcheck $(TIDY) ## run the static checks

format: ## format all C
	clang-format -i $(LINT_C)

lint-format:
	@echo "clang-format"; clang-format --dry-run -Werror $(LINT_C)

lint-scripts:
	@echo "shellcheck"; shellcheck $(LINT_SCRIPTS)

lint-layers:
	@echo "layers"; judge/lint/layers.sh

lint-werror:
	@$(MAKE) --no-print-directory all BUILD=$(BUILD)-werror CPPFLAGS='$(CPPFLAGS) -Werror'

lint-cppcheck:
	@echo "cppcheck"; cppcheck --quiet --error-exitcode=1 --std=c11 --inline-suppr \
		--enable=warning,performance,portability -D__GNUC__ -D__LP64__ -DJUDGE_VERSION='""' \
		-I judge/src judge/src

$(TIDY): tidy/%:
	@out=$$(clang-tidy --quiet $* -- $(LANGUAGE) $(WARNINGS) -Wno-missing-prototypes 2>&1) || \
		{ echo "$$out"; exit 1; }
