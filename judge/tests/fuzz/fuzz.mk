FUZZ ?= $(patsubst judge/tests/fuzz/fuzz_%.c,%,$(wildcard judge/tests/fuzz/fuzz_*.c))
FUZZ_SECONDS ?= 120
FUZZ_CC ?= clang

.PHONY: fuzz fuzz-each

fuzz: ## fuzz each parser under ASan and UBSan (FUZZ=names, FUZZ_SECONDS=120)
	@judge/packaging/deps.sh install build fuzz
	@$(MAKE) --no-print-directory fuzz-each BUILD=$(BUILD)-fuzz CC='$(FUZZ_CC)' CFLAGS='-O1 -g' \
		SANITIZE='-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all'

fuzz-each: $(FUZZ:%=fuzz-one-%)

.PRECIOUS: $(BUILD)/fuzz/%
$(BUILD)/fuzz/%: judge/tests/fuzz/fuzz_%.c $(CORE)
	@mkdir -p $(@D)
	@$(COMPILE) -Wno-missing-prototypes $(CFLAGS) $(SANITIZE) -fsanitize=fuzzer $< $(CORE) $(LIBS) -o $@

# The corpus grows in the build folder; a finding is left there as NAME-crash-*.
fuzz-one-%: $(BUILD)/fuzz/%
	@mkdir -p $<-corpus
	@$< -max_total_time=$(FUZZ_SECONDS) -timeout=20 -close_fd_mask=3 -artifact_prefix=$<- \
		$<-corpus $(wildcard judge/tests/fuzz/seeds/$*) >$<.log 2>&1 || { tail -n 60 $<.log; exit 1; }
	@echo "fuzz $*: $$(tail -n 1 $<.log)"
