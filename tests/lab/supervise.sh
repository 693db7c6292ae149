#!/bin/sh
# Runs init.sh in new namespaces, and removes what the lab put on the host once that exits.
# It outlives the process that started it, so the clean-up happens however that one ends.
#
# Usage: supervise.sh FOLDER KUBERNETES_PREFIX ETCD_PREFIX
set -eu

folder=$1
cgroup=kubecoroner-lab

remove_cgroups() {
    find /sys/fs/cgroup -depth -type d \( -name $cgroup -o -path "*/$cgroup/*" \) -delete
}

clean_up() {
    # The kernel may take a moment to let go of the cgroups of killed processes.
    for _ in $(seq 50); do
        remove_cgroups 2>/dev/null && break
        sleep 0.1
    done
    rm -rf --one-file-system "$folder"
}

# Prints the lab's cgroup in each hierarchy. Under version 1 it nests in our own, whose limits
# then still apply. Version 2 gives no controllers to the children of a cgroup with processes.
lab_cgroups() {
    if [ -e /sys/fs/cgroup/cgroup.controllers ]; then
        echo /sys/fs/cgroup/$cgroup
        return
    fi
    while IFS=: read -r _ controllers own; do
        hierarchy=${controllers#name=}
        parent=/sys/fs/cgroup/${hierarchy:-unified}${own%/}
        [ ! -d "$parent" ] || echo "$parent/$cgroup"
    done </proc/self/cgroup
}

join_cgroups() {
    for path in $(lab_cgroups); do
        mkdir "$path"
        # A cpuset takes no process until it has processors and memory.
        for file in cpuset.cpus cpuset.mems; do
            [ ! -e "$path/../$file" ] || cat "$path/../$file" >"$path/$file"
        done
        echo 0 >"$path/cgroup.procs"
    done
}

trap clean_up EXIT
trap : HUP INT TERM
remove_cgroups
(
    join_cgroups
    exec unshare --cgroup --ipc --mount --net --pid --uts --fork --kill-child \
        sh "$(dirname "$0")/init.sh" "$@"
)
