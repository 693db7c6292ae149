#!/bin/sh
# Starts kubecoroner with the kit's own Python, or says why this host cannot run it.

self=$0
[ ! -L "$self" ] || self=$(readlink -f "$self")
case $self in
*/*) kit=${self%/*} ;;
*) kit=. ;;
esac

refuse() {
    cat >&2 <<END
Error: $1.
The capture script needs only a shell. Run it here, and import its tar on another machine:
    sudo sh $kit/capture.sh --cluster >node.tar
    kubecoroner import node.tar -o site.zip
END
    exit 2
}

# Prints "2.28" or the like. A host without getconf may still have a libc that names itself.
glibc_version() {
    if version=$(getconf GNU_LIBC_VERSION 2>/dev/null); then
        echo "${version#* }"
        return
    fi
    for libc in /lib64/libc.so.6 /lib/*-linux-gnu/libc.so.6 /lib/libc.so.6; do
        "$libc" 2>/dev/null | sed -n '1s/.*version \([0-9]*\.[0-9]*\).*/\1/p' | grep . && return
    done
}

machine=$(uname -m)
[ "$machine" = "@machine" ] || refuse "this kit is for @machine, and this host is $machine"
[ -e "@loader" ] || refuse "this kit needs glibc 2.@glibc_minor or later, and this host has no glibc"
glibc=$(glibc_version)
minor=${glibc#2.}
case $glibc in
2.*) [ "${minor%%.*}" -ge "@glibc_minor" ] ||
    refuse "this kit needs glibc 2.@glibc_minor or later, and this host has $glibc" ;;
esac
[ -x "$kit/runtime/bin/python" ] ||
    refuse "cannot run $kit/runtime/bin/python; unpack the whole kit on a disk that is not noexec"

# -I ignores the host's PYTHONPATH, PYTHONHOME and user packages.
exec "$kit/runtime/bin/python" -I -B "$kit/runtime/start.py" "${0##*/}" "$@"
