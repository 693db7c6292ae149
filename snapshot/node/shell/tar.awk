# Frames one probe's output as tar members, ends it with a report, and removes private keys.
# Not every awk can print NUL, so \001 stands in for it.

BEGIN {
    FS = "\t"
    for (i = 1; i < 256; i++) code[sprintf("%c", i)] = i
    code["\001"] = 0
    while (length(nuls) < 512) nuls = nuls "\001"
    room = megabytes * 1000000
}

$1 == mark {
    # Each note starts with a newline of its own.
    if (is_open && count) lines[count] = substr(lines[count], 1, length(lines[count]) - 1)
    if (is_open) raw_bytes--
    if ($2 == "open" || $2 == "log") start_member()
    else if ($2 == "close") end_member($4, $4 == 0 ? "" : verdict($5), $5 == "" ? "exit status " $4 : $5)
    else if ($2 == "withhold") end_member("", "skipped", "withheld")
    else if ($2 == "error") report = report $3 "\t" verdict($5) "\t" $4 ": " $5 "\n"
    else if ($2 == "gap") report = report $3 "\t" $4 "\t" $5 "\n"
    else if ($2 == "found") report = report $3 "\tcomplete\t\n"
    if ($2 == "gap") last_gap = $5
    next
}

is_open {
    raw_bytes += length($0) + 1
    room -= length($0) + 1
    if (room < 0) {
        last_gap = "larger than " megabytes " MB"
        report = report guest "\tfailed\t" last_gap "\n"
        exit
    }
    lines[++count] = without_keys($0) "\n"
}

END {
    if (is_open) end_member("", "truncated", last_gap)
    header(probe ".report", probe, now, length(report))
    printf "%s%s", report, padding(length(report))
}

function start_member(    words) {
    is_open = 1
    is_log = $2 == "log"
    guest = $3
    label = $4
    split($5, words, " ")
    modified = words[1]
    size_on_disk = words[2]
    count = raw_bytes = in_key = 0
}

function end_member(exit_status, status, detail,    first, size, i, name, facts) {
    first = 1
    # A log is read with one line or byte to spare, which shows whether there was more.
    if (is_log && status == "" && (count - (lines[count] == "") > log_lines || raw_bytes > log_bytes)) {
        first = 2
        status = "truncated"
        detail = "only the newest lines"
    }
    for (i = first; i <= count; i++) size += length(lines[i])
    name = probe "/" (guest == "" ? "" : guest "/") label
    gsub(/\/+(\.\.\/+)*/, "/", name)
    facts = probe "\t" guest "\t" label "\t" modified "\t" size_on_disk "\t" exit_status
    header(name, facts "\t" status "\t" (status == "" ? "" : detail), modified > 0 ? modified : now, size)
    for (i = first; i <= count; i++) printf "%s", lines[i]
    printf "%s", padding(size)
    split("", lines)
    is_open = 0
}

function verdict(complaint) {
    return tolower(complaint) ~ /permission|not permitted|be root|forbidden/ ? "forbidden" : "failed"
}

# A key may fill several lines, each behind a log's prefix, or sit in one JSON string, or in base64.
function without_keys(line) {
    if (in_key && !index(line, "-----END") && line !~ /(Proc-Type|DEK-Info): |(^| )$/)
        in_key = sub(/[A-Za-z0-9+\/=]+\r?$/, "[masked]", line) || sub(/"log":"[^"]*"/, "\"log\":\"[masked]\\n\"", line)
    if (index(line, "PRIVATE KEY-----")) {
        in_key = line ~ /-----BEGIN[A-Z ]* PRIVATE KEY-----/ && line !~ /-----END[A-Z ]* PRIVATE KEY-----/
        gsub(/-----BEGIN[A-Z ]* PRIVATE KEY-----([-A-Za-z0-9+\/=:, ]|\\+[nr])*/, "[masked private key]", line)
    }
    if (index(line, "LS0tLS1CRUdJTi"))
        gsub(/LS0tLS1CRUdJTiB(SU0EgUFJJ|FQyBQUklW|QUklWQVRF|PUEVOU1NI|FTkNSWVBU)[A-Za-z0-9+\/=]*/, "[masked]", line)
    return line
}

# A pax header carries a name of any length, and in its comment the facts that `import` needs.
function header(name, comment, time, size,    records) {
    records = pax("path", "kubecoroner-unredacted/" name) pax("comment", comment)
    block("x", time, length(records))
    printf "%s%s", records, padding(length(records))
    block("0", time, size)
}

function pax(key, value,    rest, total) {
    rest = " " key "=" value "\n"
    total = length(rest) + length(length(rest) "")
    return length(rest) + length(total "") rest
}

function block(type, time, size,    before, after, text, sum, i) {
    before = field("member", 100) field("0000600", 8) field("0000000", 8) field("0000000", 8)
    before = before field(sprintf("%011o", size), 12) field(sprintf("%011o", time), 12)
    after = field(type, 101) field("ustar", 6) field("00", 249)
    text = before "        " after
    gsub(/\001/, "", text)
    for (i = length(text); i; i--) sum += code[substr(text, i, 1)]
    printf "%s%06o\001 %s", before, sum, after
}

function field(text, width) {
    return text substr(nuls, 1, width - length(text))
}

function padding(size) {
    return substr(nuls, 1, (512 - size % 512) % 512)
}
