# The launcher stays small and plain whatever flags the judge gets: its size is a child's floor.
# Static where it can be, so that it also starts on a machine with an older C library.
LAUNCHER_LINK = $(if $(wildcard $(shell $(CC) -print-file-name=libc.a)),-static,-z now)

$(BUILD)/embedded/launcher: $(wildcard judge/src/sandbox/embedded/*.[ch] judge/src/sandbox/*.h) | have-deps
	@mkdir -p $(@D)
	@echo "CC $@"
	@$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) -O2 -s $(LAUNCHER_LINK) $(filter %.c,$^) -o $@
