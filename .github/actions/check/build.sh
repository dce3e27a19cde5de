#!/bin/bash
# Builds the copy of the judge that came with this action, and puts it on PATH for later steps.
set -euo pipefail

root=$(cd "$(dirname "$0")/../../.." && pwd)
make -C "$root" --no-print-directory deps
make -C "$root" --no-print-directory
echo "$root/build" >>"$GITHUB_PATH"
