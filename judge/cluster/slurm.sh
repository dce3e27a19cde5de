#!/bin/sh
# Judges a batch as a Slurm job array, then joins the shards in one more job.
#
#   slurm.sh SHARDS OUT grade PROBLEM HANDINS [OPTION...]
#   slurm.sh SHARDS OUT run PROBLEM PATH... [OPTION...]
#
# Every node must see the judge ($JUDGE, else `judge`), the files and OUT under the same paths.
# $JUDGE_CORES is the cores for each shard. sbatch reads its own settings from SBATCH_PARTITION,
# SBATCH_TIMELIMIT and so on; with SBATCH_WAIT=1 this waits, and exits as the merge does.
#
#SBATCH --job-name=judge
#SBATCH --nodes=1
#SBATCH --ntasks=1
set -eu
judge=${JUDGE:-judge}

# Exit status 1 only tells of a verdict, so the task has not failed.
judge_shard() {
    shard=$SLURM_ARRAY_TASK_ID
    "$judge" --shard "$shard/$shards" --out "$out/shards/$shard" "$@" || {
        status=$?
        [ "$status" -eq 1 ] || exit "$status"
    }
}

merge_shards() {
    set --
    for shard in $(seq "$shards"); do
        set -- "$@" "$out/shards/$shard"
    done
    exec "$judge" merge --out "$out" -- "$@"
}

# The merge follows the array however that ends: it then names the shard that is missing.
submit() {
    mkdir -p -- "$out/shards"
    for shard in $(seq "$shards"); do
        rm -f -- "$out/shards/$shard/results.json" # an earlier run's must not stand in for it
    done
    logs=$(cd -- "$out" && pwd | sed 's/%/%%/g')
    array=$(env -u SBATCH_WAIT sbatch --parsable --array="1-$shards" \
        --cpus-per-task="${JUDGE_CORES:-4}" --output="$logs/shards/%a.log" \
        "$0" --as-shard "$shards" "$out" "$@")
    echo "Job ${array%%;*} judges $shards shards; the results will be in $out/merge.log." >&2
    sbatch --dependency="afterany:${array%%;*}" --output="$logs/merge.log" \
        "$0" --as-merge "$shards" "$out"
}

case ${1-} in
--as-shard) step=judge_shard && shift ;;
--as-merge) step=merge_shards && shift ;;
*) step=submit ;;
esac
case $#:$step:${1-} in
[0-4]:submit:* | *:0* | *:*:*[!0-9]* | *:)
    echo "usage: $0 SHARDS OUT grade|run PROBLEM PATH... [OPTION...]" >&2
    exit 2
    ;;
esac
shards=$1 out=$2
shift 2
"$step" "$@"
