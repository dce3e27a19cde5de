$(BUILD)/tools/%: judge/tests/tools/%.c
	@mkdir -p $(@D)
	@$(COMPILE) -O2 $< -lseccomp -o $@

cli-test: $(BUILD)/tools/deny
