#!/bin/sh
# Installs the programs that the lab and the other tests run. Safe to repeat: it adds only what is missing.
set -eu

home=${KUBECORONER_LAB_HOME:-$HOME/.cache/kubecoroner-lab}
debian_packages="age binutils busybox-static chromium conntrack containerd containernetworking-plugins
    iproute2 iptables jq nftables openssh-server openssl qemu-user runc shellcheck time util-linux"

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

install_debian_packages() {
    command -v dpkg-query >/dev/null || fail "the lab needs Debian or a derivative of it"
    set --
    for package in $debian_packages; do
        dpkg-query --show --showformat '${Status}' "$package" 2>/dev/null |
            grep -q 'ok installed' || set -- "$@" "$package"
    done
    [ $# -gt 0 ] || return 0
    [ "$(id -u)" -eq 0 ] || fail "run as root to install: $*"
    apt-get update --quiet
    DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends "$@"
}

# Usage: install_conda_packages FOLDER PACKAGE...
install_conda_packages() {
    prefix=$home/$1
    shift
    [ "$(cat "$prefix/.installed" 2>/dev/null)" != "$*" ] || return 0
    command -v micromamba >/dev/null ||
        fail "micromamba is not on PATH; it is needed to install $* from conda-forge"
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge "$@"
    echo "$*" >"$prefix/.installed"
}

install_debian_packages
install_conda_packages etcd etcd
install_conda_packages docker docker-cli
install_conda_packages helm kubernetes-helm
install_conda_packages clients k9s stern
for version in 1.34.3 1.18.8; do
    install_conda_packages "kubernetes-${version%.*}" \
        "kubernetes-server=$version" "kubernetes-node=$version" "kubernetes-client=$version"
done
echo "The lab's programs are in $home"
