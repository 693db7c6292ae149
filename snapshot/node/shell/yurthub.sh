# OpenYurt's node-side proxy.

yurthub_cache_folder() {
    folder=$({
        command_lines "$(pids yurthub)"
        each print_content '/etc/kubernetes/manifests/*yurt*' '/etc/systemd/system/yurthub.service' \
            '/etc/systemd/system/yurthub.service.d/*.conf'
    } | flag disk-cache-path)
    folder=${folder:-/etc/kubernetes/cache}
    echo "${folder%/}"
}

# The kubelet's Lease is named after its node. A renamed node has several.
leased_name() {
    each print_lease "$(yurthub_cache_folder)/kubelet/leases*/kube-node-lease/*" |
        sort -rn | sed -n 's/^[0-9][0-9]* //p'
}

print_lease() {
    lease=${1##*/}
    [ ! -f "$real" ] || printf '%s %s\n' "$(stat -L -c %Y "$real")" "${lease#tmp_}"
}

read_cache() {
    [ -d "$real" ] || return 0
    if ! cd "$real"; then
        gap forbidden "no permission to read $1"
        return
    fi
    note found
    find . -type f -exec stat -c '%Y %s %n' {} + 2>&1 | awk -v mark="$mark" "$cache_awk"
}

yurthub_metrics() {
    # A listener on port 10267.
    if grep -qs ':281B [0:]* 0A ' /proc/net/tcp /proc/net/tcp6; then
        save metrics fetch_metrics http://127.0.0.1:10267/metrics
    elif [ -n "$(pids yurthub)" ] || exists /var/lib/yurthub; then
        gap failed "yurthub is not listening on port 10267"
    fi
}

fetch_metrics() {
    if has curl; then
        metrics=$(curl -q --fail --silent --show-error --noproxy '*' "$1")
    else
        metrics=$(http_proxy='' wget -q -O - "$1")
    fi || return
    printf '%s\n' "$metrics" | sed -n '/^node_yurthub_/p'
}
