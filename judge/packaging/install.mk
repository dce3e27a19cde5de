# Installing and packaging. See docs/install.md.

PREFIX ?= /usr/local
ZSH_COMPLETIONS ?= share/zsh/site-functions
PACKAGES ?= $(BUILD)
MAINTAINER ?= judge maintainers <root@localhost>

.PHONY: install uninstall deb portable install-test fresh-root-test

install: $(BUILD)/judge ## install under PREFIX (/usr/local), inside DESTDIR if given
	@judge/packaging/tree.sh install "$(DESTDIR)$(PREFIX)" "$(ZSH_COMPLETIONS)" $<

uninstall: ## remove what `make install` put there
	@judge/packaging/tree.sh uninstall "$(DESTDIR)$(PREFIX)" "$(ZSH_COMPLETIONS)"

deb: $(BUILD)/judge ## make a Debian package
	@judge/packaging/deb.sh $< $(VERSION) "$(PACKAGES)" "$(MAINTAINER)"

portable: $(BUILD)/judge ## make a tarball that carries its libraries and needs no sudo
	@judge/packaging/portable.sh $< $(VERSION) "$(PACKAGES)"

install-test: $(BUILD)/judge ## test the .deb, the tarball and an install from a clone
	@$(PYTEST) judge/tests/cli/slow_install.py $(PYTEST_FLAGS)

fresh-root-test: ## as root: run `make demo` and `make test` in a new, minimal Debian root
	@judge/packaging/fresh-root.sh $(or $(ROOT_TARGETS),demo test)
