#!/usr/bin/env bash
# Runs a sharded size-4 count through Snakemake's Slurm executor, on a cluster of one node.
# Needs root and Debian's slurm-wlm, munge and iproute2.
#
# The cluster lives in network, mount and process namespaces of its own: it listens on a private
# loopback, changes no file of the system's Slurm, and all of it ends when this script does.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)

if [ "${1:-}" != --inside ]; then
    for program in slurmctld slurmd munged ip unshare; do
        command -v "$program" >/dev/null || {
            echo "$program is missing: run as root, after apt-get install slurm-wlm munge iproute2" >&2
            exit 2
        }
    done
    home=$(mktemp -d)
    trap 'rm -rf "$home"' EXIT
    timeout 20m unshare --net --mount --pid --mount-proc --kill-child "$0" --inside "$home"
    exit
fi

home=$2
node=$(hostname -s)
ip link set lo up
# With 127.0.0.1 as its only address, the system's name look-ups fail.
ip address add 127.0.0.2/8 dev lo

mkdir "$home"/{etc,state,spool,work}
chmod 755 "$home"
cat >"$home/etc/slurm.conf" <<CONF
ClusterName=census
SlurmctldHost=$node(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$home/munge.socket
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
SlurmctldLogFile=$home/slurmctld.log
SlurmdLogFile=$home/slurmd.log
JobCompType=jobcomp/filetxt
JobCompLoc=$home/jobs.txt
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
NodeName=$node NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000
PartitionName=main Nodes=ALL Default=YES State=UP
CONF
mount --bind "$home/etc" /etc/slurm
echo "127.0.0.1 localhost $node" >"$home/hosts"
mount --bind "$home/hosts" /etc/hosts

mungekey --create --keyfile "$home/munge.key"
munged --force --key-file "$home/munge.key" --socket "$home/munge.socket" \
    --pid-file "$home/munge.pid" --log-file "$home/munge.log" --seed-file "$home/munge.seed"
slurmctld
slurmd
for _ in $(seq 30); do
    [ "$(sinfo --noheader --format %T)" = idle ] && break
    sleep 1
done
[ "$(sinfo --noheader --format %T)" = idle ] || { tail "$home"/*.log >&2; exit 1; }

cp "$root/tests/slurm/config.yaml" "$home/work"
PATH="$root/.venv/bin:$PATH"
# This cluster keeps no accounts, so job states come from squeue.
snakemake --snakefile "$root/Snakefile" --directory "$home/work" \
    --profile "$root/workflow/profiles/slurm" --slurm-status-command squeue --slurm-no-account \
    --slurm-init-seconds-before-status-checks 3 --seconds-between-status-checks 3

cat "$home/work/results/summary.csv"
jobs=$(grep -c JobState=COMPLETED "$home/jobs.txt")
[ "$jobs" -ge 4 ]
grep -q '^sets-4,sets,100265406,1617418,True,True' "$home/work/results/summary.csv"
echo "Slurm ran $jobs jobs, and the count is the expected one."
