# Masks the credentials in YAML, TOML, JSON, unit files and command lines.

BEGIN {
    quote = "[\"\047]"
    name = "(password|passwd|pwd|[-_]pass|token|secret|auth|authorization|cookie|credentials?"
    name = name "|key-data|(secret|access|api|private)[-_]?key)"
    assignment = name "\\\\?" quote "?[ \t]*[:=][ \t]*|(^|[ \t\"\047])(--[-a-z0-9]*" name "|-t)" quote "?,?[ \t]+"
    flag_alone = "(^|[ \t\"\047])(--[-a-z0-9]*" name "|-t)" quote "?[ \t,\\\\]*$"
    masked = "[masked]"
}

{ print continues($0) ? hidden($0) : masked_line($0) }

# Whether this line is part of a value that an earlier line began.
function continues(line,    was) {
    was = awaited
    if (was == "indented") {
        if (line ~ /^[ \t]*$/ || indent(line) > depth) return 1
    } else if (was == "scalar") {
        if (indent(line) > depth && line !~ /:( |$)/) return 1
    } else if (was != "" && was != "line" && !index(line, was)) return 1
    awaited = ""
    return was != "" && was != "indented" && was != "scalar"
}

function hidden(line) {
    return line ~ /^[] \t"\047]*$/ ? line : substr(line, 1, indent(line)) masked
}

function indent(line) {
    match(line, /^[ \t]*/)
    return RLENGTH
}

function masked_line(line,    done, key, pattern, size) {
    gsub(/:\/\/[^\/@ \t"]*:[^ \t"]*@/, "://" masked "@", line)
    match(line, /^[- \t]*/)
    depth = RLENGTH
    # In a pod's environment the name is on one line and its value on the next, or after it.
    pattern = assignment
    if (tolower(line) ~ "name\"?: *" quote "?[-a-z0-9_]*" name quote "?( *,|$)") after_name = 2
    if (after_name-- > 0) pattern = pattern "|value\"?: *"
    if (tolower(line) ~ flag_alone) {
        awaited = "line"
        sub(/[ \t]+\\$/, "\\", line)
    }
    while (match(tolower(line), pattern)) {
        key = substr(line, RSTART, RLENGTH)
        done = done substr(line, 1, RSTART + RLENGTH - 1)
        line = substr(line, RSTART + RLENGTH)
        size = value_length(line, key)
        if (size) done = done (line ~ "^" quote ? substr(line, 1, 1) masked substr(line, 1, 1) : masked)
        line = substr(line, size + 1)
    }
    return done line
}

# How much of the text is the value. Sets `awaited` if the value goes on in later lines.
function value_length(text, key,    opening) {
    opening = substr(text, 1, 3)
    if (text ~ /^(true|false|null|""|[{])([^"]|$)/ || text ~ /^[{]/) return 0
    if (text ~ /^([|>][-+0-9]*)?[ \t\r]*$/) {
        if (awaited == "") awaited = text ~ /^[|>]/ ? "indented" : "scalar"
        return 0
    }
    if (opening == "\"\"\"" || opening == "\047\047\047" || text ~ /^\[/) {
        if (text ~ /^\[/) opening = "]"
        if (!index(substr(text, 2), opening)) awaited = opening
        return length(text)
    }
    if (match(text, /^"([^"\\]|\\.)*"/) || match(text, /^\047([^\047]|\047\047)*\047/)) return RLENGTH
    if (key ~ /:/ || text ~ "^" quote) {
        awaited = "scalar"
        return length(text)
    }
    match(text, /^[^ \t]*/)
    return RLENGTH
}
