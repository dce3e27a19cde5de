# KaTeX comes from Debian's libjs-katex. Elsewhere, set KATEX to any copy of katex.min.js.
export KATEX ?= /usr/share/javascript/katex/katex.min.js

$(BUILD)/embedded/katex.js: $(wildcard $(KATEX)) | have-deps
	@mkdir -p $(@D)
	@{ echo '/*! KaTeX (katex.org), (c) Khan Academy and other contributors, MIT licence */'; \
		cat '$(KATEX)' && echo ';'; } >$@
