#!/bin/sh
# Data moves one way: a folder of judge/src includes only itself and the folders before it here.
set -eu
cd "$(dirname "$0")/../src"

layers='base markup input_format source model config archive sandbox compile compare engine testgen
hunt diagnose fix handins similarity selfcheck formats results report workflow check grade cli'

status=0
for folder in */; do
    allowed=
    for layer in $layers; do
        allowed="$allowed${allowed:+|}$layer"
        [ "$layer/" != "$folder" ] || break
    done
    if [ "$layer/" != "$folder" ]; then
        echo "$folder has no place in the list of layers in $0" >&2
        status=1
    elif grep -rn '^#include "' "$folder" | grep -Ev "#include \"($allowed)/"; then
        echo "$folder includes from a later layer" >&2
        status=1
    fi
done
exit $status
