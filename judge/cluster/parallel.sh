#!/bin/sh
# Judges a batch in shards with GNU parallel, then joins them. Exits as `judge merge` does.
#
#   parallel.sh SHARDS OUT grade PROBLEM HANDINS [OPTION...]
#   parallel.sh SHARDS OUT run PROBLEM PATH... [OPTION...]
#
# $JUDGE_HOSTS lists the machines, as for --sshlogin; `:` is this one, and the default. Each must
# see the judge ($JUDGE, else `judge`), the files and OUT under the same paths.
set -eu
judge=${JUDGE:-judge}

case $#:${1-} in
[0-4]:* | *:0* | *:*[!0-9]* | *:)
    echo "usage: $0 SHARDS OUT grade|run PROBLEM PATH... [OPTION...]" >&2
    exit 2
    ;;
esac
shards=$1 out=$2
shift 2

mkdir -p -- "$out/shards"
for shard in $(seq "$shards"); do
    rm -f -- "$out/shards/$shard/results.json" # an earlier run's must not stand in for it
done

# One shard at a time on each machine, since a judge uses all its cores. The user's words are
# given as input, not as the command, where parallel would replace a `{}` in a file's name.
# Exit status 1 only tells of a verdict; any other failure shows in the log and in the merge.
for shard in $(seq "$shards"); do
    printf '%s\0' "$judge" --shard "$shard/$shards" --out "$out/shards/$shard" "$@"
done | parallel --null -N $(($# + 5)) --jobs 1 --sshlogin "${JUDGE_HOSTS:-:}" --workdir . \
    --joblog "$out/shards/jobs.log" 'env {} >/dev/null || test $? -eq 1' ||
    echo "$0: a shard failed; see $out/shards/jobs.log" >&2

set --
for shard in $(seq "$shards"); do
    set -- "$@" "$out/shards/$shard"
done
exec "$judge" merge --out "$out" -- "$@"
