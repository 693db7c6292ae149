# The cluster, through the user's kubectl.

kube() {
    kubectl --request-timeout=60s "$@"
}

cluster_discovery() {
    ask "the API server" kube get --raw /version || return 0
    save /version echo "$answer"
    save /apis kube get --raw /apis
    ask "the API's versions" kube api-versions || return 0
    for version in $answer; do
        case $version in */*) path=/apis/$version ;; *) path=/api/$version ;; esac
        save "$path" kube get --raw "$path"
    done
}

cluster_objects() {
    # It fails if one aggregated API is down, but lists the others.
    resources=$(kube api-resources --verbs=list --output=name)
    [ -n "$resources" ] || gap failed "kubectl listed no resources"
    for resource in $resources; do
        case $resource in
        events.events.k8s.io) ;; # the same events under other field names
        secrets) save secrets kube get secrets --all-namespaces --output="go-template=$(secret_names)" ;;
        *) save "$resource" kube get "$resource" --all-namespaces --output=json ;;
        esac
    done
}

# A template that names Secrets and their keys. Values and annotations never leave kubectl.
secret_names() {
    # shellcheck disable=SC2016
    printf %s '{"items":[{{range $i, $_ := .items}}{{if $i}},{{end}}' \
        '{"apiVersion":"v1","kind":"Secret","type":{{printf "%q" .type}},' \
        '"metadata":{ {{with .metadata}}"namespace":"{{.namespace}}","name":"{{.name}}",' \
        '"uid":"{{.uid}}","resourceVersion":"{{.resourceVersion}}",' \
        '"creationTimestamp":"{{.creationTimestamp}}"{{end}} },' \
        '"data":{ {{$comma := ""}}{{range $key, $_ := .data}}' \
        '{{$comma}}"{{$key}}":null{{$comma = ","}}{{end}} } }{{end}}]}'
}

# A template that prints NAMESPACE/POD/CONTAINER[/previous] for each run that has a log.
log_names() {
    # shellcheck disable=SC2016
    printf %s '{{range .items}}{{$pod := printf "%s/%s" .metadata.namespace .metadata.name}}' \
        '{{range $field, $all := .status}}{{if eq $field "initContainerStatuses"' \
        ' "containerStatuses" "ephemeralContainerStatuses"}}{{range $all}}' \
        '{{if or .state.running .state.terminated .lastState.terminated}}' \
        '{{println (printf "%s/%s" $pod .name)}}{{end}}' \
        '{{if .lastState.terminated}}{{println (printf "%s/%s/previous" $pod .name)}}{{end}}' \
        '{{end}}{{end}}{{end}}{{end}}'
}

cluster_logs() {
    ask pods kube get pods --all-namespaces --output="go-template=$(log_names)" || return 0
    for stream in $answer; do
        save_log "$stream" '' container_log "$stream"
    done
}

container_log() {
    IFS=/
    # shellcheck disable=SC2086
    set -- $1
    entries=$(kube logs --namespace="$1" "$2" --container="$3" ${4:+--previous} --timestamps \
        --tail="$((log_lines + 1))") || return
    [ -z "$entries" ] || printf '%s\n' "$entries" | newest -
}
