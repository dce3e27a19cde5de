#!/bin/sh
# Usage: try-slurm.sh JUDGE    from the top of the checkout, as root.
# Starts a one-node Slurm, grades the example class on it with slurm.sh, compares the result with
# that of a single run, and stops Slurm. Its configuration, state and key are in a temporary folder,
# and its network is a namespace with only loopback, so a Slurm on this machine is not touched.
set -eu

for tool in munged slurmctld slurmd sbatch ip unshare; do
    command -v "$tool" >/dev/null || {
        echo "$0: $tool is missing; install slurm-wlm, munge and iproute2" >&2
        exit 2
    }
done
[ "$(id -u)" -eq 0 ] || {
    echo "$0: slurmd needs root" >&2
    exit 2
}
[ "${2-}" = --inside ] || exec unshare --net --uts "$0" "$1" --inside

JUDGE=$(realpath "$1")
top=$(mktemp -d)
daemons=
export JUDGE JUDGE_CORES=1 JUDGE_CACHE="$top/cache" SLURM_CONF="$top/slurm.conf"

stop() {
    status=$?
    [ "$status" -eq 0 ] || tail -n 20 "$top"/*.log "$top"/merged/*.log "$top"/merged/shards/*.log >&2 || true
    if [ -n "$(timeout 5 squeue --noheader 2>/dev/null)" ]; then
        scancel --name=judge && sleep 2
    fi
    for pid in $daemons; do
        kill "$pid" 2>/dev/null || continue
        wait "$pid" || true
    done
    rm -rf "$top"
    exit "$status"
}
trap stop EXIT
trap 'exit 130' INT TERM HUP

start() {
    "$@" >"$top/$1.log" 2>&1 &
    daemons="$! $daemons"
}

await() {
    for _ in $(seq 120); do
        "$@" && return
        sleep 0.5
    done
    echo "$0: gave up waiting for: $*" >&2
    return 1
}

node_is_idle() {
    [ "$(sinfo --noheader --format=%t 2>/dev/null)" = idle ]
}

hostname localhost
ip link set lo up
# Slurm resolves no name on a machine whose only address is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

chmod 755 "$top"
mkdir "$top/state" "$top/spool"
(umask 077 && head -c 128 /dev/urandom >"$top/munge.key")
cat >"$SLURM_CONF" <<CONF
ClusterName=judge
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$top/munge.socket
StateSaveLocation=$top/state
SlurmdSpoolDir=$top/spool
SlurmctldPidFile=$top/slurmctld.pid
SlurmdPidFile=$top/slurmd.pid
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=localhost Default=YES State=UP
CONF

start munged --foreground --force --key-file="$top/munge.key" --socket="$top/munge.socket" \
    --pid-file="$top/munged.pid" --seed-file="$top/munge.seed"
await test -S "$top/munge.socket"
start slurmctld -D
start slurmd -D
await node_is_idle

class=docs/example-class
set -- grade guohezu $class/hand-ins --roster $class/roster.csv --overrides $class/overrides.yaml
SBATCH_WAIT=1 timeout 600 judge/cluster/slurm.sh 3 "$top/merged" "$@"
"$JUDGE" "$@" --out "$top/single" >/dev/null
cmp "$top/single/grades.csv" "$top/merged/grades.csv"
echo "$(sinfo --version): 3 shards, merged, give the gradebook of a single run" \
    "($(($(wc -l <"$top/merged/grades.csv") - 1)) rows)."
