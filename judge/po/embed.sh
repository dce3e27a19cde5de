#!/bin/sh
# Usage: embed.sh FOLDER FILE.po...
# Compiles the catalogues into FOLDER, and prints the C that carries them inside the binary.
set -eu
folder=$1
shift
mkdir -p "$folder"

echo '#include "base/embed.h"'
echo '#include "base/translate.h"'
codes='"en"'
rows='{0}'
for file in "$@"; do
    code=$(basename "$file" .po)
    # The judge runs on 64-bit Linux only, so the <inttypes.h> formats are known here.
    msgcat --no-wrap "$file" | sed -E 's/<PRI([dux])64>/l\1/g; s/<PRI([dux])32>/\1/g' |
        msgfmt --check-format --no-hash -o "$folder/$code.mo" -
    # A catalogue states its rule for plurals as an expression in C.
    rule=$(msgcat --no-wrap "$file" | sed -n 's/^"Plural-Forms:.*plural=\([^;\\]*\).*/\1/p')
    # A compiler cache does not see the embedded file, so the C must change whenever that does.
    echo "enum { ${code}_checksum = $(($(cksum <"$folder/$code.mo" | cut -d' ' -f1) / 2)) };"
    echo "EMBED(${code}_mo, \"$folder/$code.mo\")"
    echo "static uint64_t ${code}_plural(uint64_t n) { (void)n; return (uint64_t)(${rule:-n != 1}); }"
    codes="$codes, \"$code\""
    rows="$rows, {${code}_mo, ${code}_plural}"
done
echo "const char *const lang_codes[] = {$codes, NULL};"
echo "const Catalogue catalogues[] = {$rows};"
