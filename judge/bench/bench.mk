.PHONY: bench stress

$(BUILD)/tools/floor: judge/bench/floor.c $(CORE)
	@mkdir -p $(@D)
	@$(COMPILE) $(CFLAGS) $< $(CORE) $(LIBS) -o $@

bench: $(BUILD)/judge $(BUILD)/tools/floor $(BUILD)/tools/deny ## measure each speed target beside its baseline (BENCH=names)
	@$(PYTHON) -B judge/bench/bench.py $(abspath $(BUILD)) $(BENCH)

stress: $(BUILD)/judge ## judge a mixed batch 20 times on two overloaded cores
	@$(PYTHON) -B judge/bench/stress.py $(abspath $(BUILD))
