# Reads the files of yurthub's cache, given as lines of `MODIFIED SIZE ./PATH`.
# One process reads them all, since there are thousands.

!/^-?[0-9]+ [0-9]+ \.\/[^\t]*$/ {
    note("error", "the cache", $0)
    next
}

{
    path = substr($0, index($0, "/") + 1)
    note("open", path, $1 " " $2)
    if (path ~ /^[^\/]*\/((tmp_)?partialobjectmetadatas[^\/]*\/)?(tmp_)?secrets[.\/]/) {
        note("withhold")
        next
    }
    file = "./" path
    while ((status = (getline line <file)) > 0) print line
    close(file)
    note("close", -status, "no permission to read " path ", or it has gone")
}

function note(verb, first, second) {
    printf "\n%s\t%s\t\t%s\t%s\n", mark, verb, first, second
}
