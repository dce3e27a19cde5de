#!/bin/bash
# Runs `judge check` with the action's inputs. They arrive as variables, so none is read as code.
set -euo pipefail

read -r -d '' -a arguments <<<"$INPUT_OPTIONS" || true
[[ -z $INPUT_SOLUTIONS ]] || arguments+=("--solutions=$INPUT_SOLUTIONS")
# A push that creates a branch gives forty zeros as the commit before it.
[[ $INPUT_CHANGED_SINCE =~ ^0*$ ]] || arguments+=("--changed-since=$INPUT_CHANGED_SINCE")

results=$(mktemp -d)
trap 'rm -rf "$results"' EXIT
arguments+=(--out "$results" --)
while IFS= read -r problem; do
    [[ -z $problem ]] || arguments+=("$problem")
done <<<"$INPUT_PROBLEMS"

status=0
judge check "${arguments[@]}" || status=$?
if [[ -n $INPUT_JUNIT && -f $results/results.json ]]; then
    mkdir -p -- "$(dirname -- "$INPUT_JUNIT")"
    # Only a failure to draw the report is news: the verdicts are in $status already.
    GITHUB_ACTIONS='' judge report "$results" --format junit >"$INPUT_JUNIT" || [[ $? -le $status ]]
fi
exit "$status"
