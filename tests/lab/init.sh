#!/bin/sh
# Process 1 of the lab. It makes the namespaces look like a machine of their own, prints its
# process id on the host, and lives until its input closes. Its exit ends every other process.
#
# Usage: init.sh FOLDER KUBERNETES_PREFIX ETCD_PREFIX
set -eu

folder=$1 kubernetes=$2 etcd=$3
[ $$ -eq 1 ] || { echo "init.sh: only supervise.sh may run this" >&2 && exit 1; }

bind() {
    mkdir -p "$1" "$2"
    mount --bind "$1" "$2"
}

# The host's files stay visible, but whatever the lab writes to these trees vanishes with it.
mount_private_files() {
    mount -t tmpfs -o mode=755 tmpfs /run
    for tree in /etc /usr /var/lib; do
        layer=/run/lab/layers$tree
        mkdir -p "$layer/upper" "$layer/work"
        mount -t overlay -o "lowerdir=$tree,upperdir=$layer/upper,workdir=$layer/work" overlay $tree
    done
    for name in cni containerd etcd kubelet; do
        bind "$folder/state/$name" /var/lib/$name
    done
    bind "$folder/state/cni-config" /etc/cni/net.d
    bind "$folder/kubernetes" /etc/kubernetes
    bind "$folder/logs" /var/log
    bind "$kubernetes" /usr/local/kubernetes
    bind "$etcd" /usr/local/etcd
}

# Mounted afresh, /sys shows the lab's own interfaces, and its own cgroup as the root.
mount_private_sys() {
    hierarchies=$(grep -E '^\S+ /sys/fs/cgroup\S* cgroup2? ' /proc/mounts)
    umount --lazy /sys
    mount -t sysfs sysfs /sys
    mount -t tmpfs -o mode=755 tmpfs /sys/fs/cgroup
    echo "$hierarchies" | while read -r _ path type options _; do
        mkdir -p "$path"
        mount -t "$type" -o "$options" "$type" "$path"
    done
}

# The kubelet sets these for the whole machine, unless they already hold its values.
shield_sysctls() {
    for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 \
        kernel/panic_on_oops=1 kernel/keys/root_maxkeys=1000000 \
        kernel/keys/root_maxbytes=25000000; do
        file=$(mktemp -p /run/lab)
        chmod 644 "$file"
        echo "${setting#*=}" >"$file"
        mount --bind "$file" "/proc/sys/${setting%=*}"
    done
}

# Otherwise the kubelet reports the host's old OOM kills as events of the node.
silence_kernel_log() {
    mkfifo /run/lab/kmsg
    exec 3<>/run/lab/kmsg
    mount --bind /run/lab/kmsg /dev/kmsg
}

# A capture of the node would otherwise publish how the host booted, and ask the host's Docker.
hide_host() {
    echo "root=/dev/vda ro" >/run/lab/cmdline
    mount --bind /run/lab/cmdline /proc/cmdline
    # /usr is the lab's private layer by now.
    rm -f /usr/bin/docker /usr/local/bin/docker /usr/bin/dmesg
    ln -s true /usr/bin/dmesg
}

# Both ends of the only link are inside, so no packet can leave.
create_air_gap() {
    ip link set lo up
    ip link add eth0 type veth peer name eth0-peer
    ip link set eth0-peer up
    ip link set eth0 up
    ip -4 route add blackhole default
    ip -6 route add blackhole default
    rm -f /etc/resolv.conf
    echo "nameserver 127.0.0.1" >/etc/resolv.conf
}

read -r host_pid _ </proc/self/stat
mount -t proc proc /proc
mount_private_files
mount_private_sys
shield_sysctls
silence_kernel_log
hide_host
create_air_gap
mount --make-rshared /
echo "$host_pid"

# While it waits for cat, the shell also reaps the lab's orphans.
cat >/dev/null
exit
