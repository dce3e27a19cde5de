# Every catalogue in this folder is compiled into the binary. Chinese comes first, as Lang expects.
CATALOGUES := judge/po/zh.po $(filter-out %/zh.po,$(sort $(wildcard judge/po/*.po)))
TEMPLATE := $(BUILD)/po/judge.pot
# The functions and macros that take an id, each with the place of that argument.
FORMAT_KEYWORDS := walk_reject:3 reject_found:3 refuse_formula:2 \
	fail_user:2 fail_at:3 fail_judge:2 fail_errno:2 fail_system:2 fail_within:2 \
	message_new:2 html_tr:2 print_diagnostic:1 print_warning:1 import_note:2 export_note:2
KEYWORDS := $(FORMAT_KEYWORDS) tr:2 TR:2 tr_plural:2,3 TR_PLURAL:2,3 yaml_expect:3 N_ NC_:1c,2 MSG

.PHONY: update-po lint-po

$(BUILD)/po/catalogues.c: judge/po/embed.sh $(CATALOGUES) | have-deps
	@mkdir -p $(@D)
	@$< $(@D) $(CATALOGUES) >$@

$(BUILD)/%/catalogues.o: $(BUILD)/%/catalogues.c
	@$(COMPILE) $(CFLAGS) -c $< -o $@

$(TEMPLATE): $(SOURCES) judge/po/system_errors.h judge/po/po.mk
	@mkdir -p $(@D)
	@xgettext --from-code=UTF-8 --add-comments=Translators --add-location=file --keyword \
		$(KEYWORDS:%=--keyword=%) $(FORMAT_KEYWORDS:%=--flag=%:c-format) -o $@ $(filter-out %.mk,$^)

update-po: $(TEMPLATE) ## add the code's new texts to the catalogues, and drop unused ones
	@for file in $(CATALOGUES); do \
		msgmerge --quiet --no-fuzzy-matching --no-wrap $$file $< | \
			msgattrib --no-obsolete --no-wrap | grep -v '^"POT-Creation-Date' >$$file.new && \
			mv $$file.new $$file || exit 1; done

# Every text has its Chinese.
lint-po: $(TEMPLATE)
	@echo "translations"; msgcmp --no-fuzzy-matching judge/po/zh.po $<

# The same judge with one more catalogue, which test_translations.py uses.
cli-test: $(BUILD)/pseudo/judge

$(BUILD)/pseudo/xx.po: $(TEMPLATE) judge/po/pseudo.py judge/tests/data/unusual.po
	@mkdir -p $(@D)
	@$(PYTHON) -B judge/po/pseudo.py <$< >$@.all
	@msgcat --use-first judge/tests/data/unusual.po $@.all -o $@

$(BUILD)/pseudo/catalogues.c: judge/po/embed.sh $(CATALOGUES) $(BUILD)/pseudo/xx.po
	@$< $(@D) $(filter %.po,$^) >$@

$(BUILD)/pseudo/judge: $(filter-out %/catalogues.o,$(OBJECTS)) $(BUILD)/pseudo/catalogues.o
	@$(LINK) $^ $(LIBS) -o $@
