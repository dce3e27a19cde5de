# The launcher stays small and plain whatever flags the judge gets: its size is a child's floor.
$(BUILD)/embedded/launcher: $(wildcard judge/src/sandbox/embedded/*.[ch] judge/src/sandbox/*.h) | have-deps
	@mkdir -p $(@D)
	@echo "CC $@"
	@$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) -O2 -s -Wl,-z,now $(filter %.c,$^) -o $@
