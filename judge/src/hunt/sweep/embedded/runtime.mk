# The sweep's runtime is loaded into judged programs, so CFLAGS and the sanitizers stay out of it.
# It jumps between stacks, which fortified longjmp and shadow stacks would refuse.
RUNTIME_SOURCES := $(wildcard judge/src/hunt/sweep/embedded/*.c)
link_runtime = $(CC) $(LANGUAGE) $(WARNINGS) -O2 -fPIC -fvisibility=hidden -fno-stack-protector \
	-fcf-protection=none -U_FORTIFY_SOURCE -shared -nostartfiles -s -Wl,-z,now $(1) -lm -ldl -o $@

$(BUILD)/embedded/sweep.so: $(RUNTIME_SOURCES) $(wildcard judge/src/hunt/sweep/embedded/*.h) | have-deps
	@mkdir -p $(@D)
	@echo "CC $@"
	@$(call link_runtime,$(RUNTIME_SOURCES))
