# The sweep's runtime, with rows that choose edits in place of the sweep's own.
FIX_RUNTIME_SOURCES = $(filter-out %/input_rows.c,$(RUNTIME_SOURCES)) \
	$(wildcard judge/src/fix/embedded/*.c)

$(BUILD)/embedded/fix.so: $(wildcard judge/src/fix/embedded/*.[ch]) \
		$(wildcard judge/src/hunt/sweep/embedded/*.[ch]) | have-deps
	@mkdir -p $(@D)
	@echo "CC $@"
	@$(call link_runtime,$(FIX_RUNTIME_SOURCES))
