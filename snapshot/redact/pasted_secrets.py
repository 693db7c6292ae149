"""Secrets that stand in plain text: cut, behind a prefix, or as the input or output of kubectl."""

import re
from collections.abc import Iterator

from kubecoroner.snapshot.redact.markers import Span

_KIND = r"kind[^a-zA-Z0-9]{1,6}Secret(?:List)?(?:[^a-zA-Z]|$)"
_SECRET = r"(?:-[^ \n]+ (?:[^ \n]+ )?)?secrets?[ /]"
_GET = rf"get {_SECRET}(?:[^\n]* )?(?:-o|--output|--template)"
CLUE = rf"{_KIND}|{_GET}|(?:create|patch) {_SECRET}[^\n]*(?:--from-literal|[dD]ata|\\\r?\n)"
OPENING = rf'{_KIND}|{_GET}|create {_SECRET}.*\\$|(?:^|[ \t>:+-])"?(?:data|stringData)"?: *\{{? *$'

_MENTION = re.compile(_KIND)
_LINE = re.compile(r"[^\r\n]+")
_YAML_HEADER = re.compile(r"(?m)(?:data|stringData):[ \t]*\r?$")
_PREFIX = re.compile(r"(?:.*(?:[^\w.-]|(?<![a-z])-))?")
_PREFIX_PIECE = re.compile(r"(?> *\d+|.)")  # a counter or a time varies in width
_YAML_VALUE = re.compile(r"[ \t]*+(?P<key>[\w.-]+:(?: +|$))?+(?P<value>\S(?:.*\S)?)?")
_JSON_BLOCK = re.compile(r'"(?:data|stringData)\\*": *\{(?P<entries>(?:[^}"]|"[^"\n]*"?)*)')
_JSON_VALUE = re.compile(r'": *\\*"(?P<value>(?:[^"\\\n]|\\+[^"\\\n])+)')

# One expression a verb, since `re` finds a fixed start far quicker.
_GETS = re.compile(rf"get {_SECRET}(?P<rest>.*)")
_WRITES = [re.compile(rf"{verb} {_SECRET}(?:\\\r?\n|.)*") for verb in ("create", "patch")]
_LITERAL = re.compile(
    r"""--from-literal[= ](?P<outer>\\*["'])?[\w.-]+=(?P<inner>\\*["'])?+(?!\$[({A-Za-z_]|<)"""
    r"""(?P<value>(?(inner).+?(?=(?P=inner))|(?(outer).+?(?=(?P=outer))|[^\s"'\\]+)))"""
)
_HAS_FORMAT = re.compile(r"(?:^| )(?:-o|--output|--template)")
_PRINTS_VALUES = re.compile(r"\.data\b|\| *e?grep (?!.*(?:name|type|kind|[tT]ime|[vV]ersion))")
_NOT_SHOWN = re.compile(r"> *\S|\| *(?:openssl|wc|kubectl|\w+sum)\b|\)[\"']?\s*$")
_NEXT_COMMAND = re.compile(r"(?:kubectl|\boc|\bk) +[a-z-]")
_STAMPS = r"(?:[ \t>]|\[[\d:. /TZ+-]++\]|\d{4}-\d\d-\d\d[T ][\d:.,]++Z?|\d++\t)*+"
# A value that ends in no newline has the next prompt behind it.
_PROMPT = r"(?:\[[\w.-]+@[^\]]*\][#$]|[\w.-]{1,32}@[\w.-]+:\S*[#$]|[$#%])(?: .*)?"
_PRINTED = re.compile(
    rf"{_STAMPS}(?:(?P<mapping>'?\{{.*|\".*\": .*|\}})|'?map\[(?P<go>[^\]]*).*|[\w.-]+:"
    rf"|(?:[\w.-]+(?:: +| = ))?(?![`~]{{3}})(?P<value>\S{{5,8192}}?)(?P<prompt>{_PROMPT})?)\s*"
)
_GO_VALUE = re.compile(r":(?P<value>\S+)")
_MARK = "[redacted:pasted]"


def find_pasted_values(text: str) -> Iterator[Span]:
    """Where the text shows a Secret, the values of every `data` block in it, whoever's that is."""
    places = [*_around_commands(text)]
    if _MENTION.search(text):
        places += _in_blocks(text, 0, len(text))
    return (Span(start, end, "Secret value") for start, end in places if start < end)


def mask_pasted_secrets(text: str, before: str = "", after: str = "") -> str:
    """The redactor sees a log in small pieces, and `kind` may be far from `data`.

    So give this a whole file, or a part with the text around it.
    """
    kept, done = [], 0
    for span in sorted(find_pasted_values(before + text + after)):
        start, end = span.start - len(before), span.end - len(before)
        if end > 0 and start < len(text):
            if max(start, 0) >= done:
                kept.append(text[done : max(start, 0)])
            done = max(done, end)
    return _MARK.join([*kept, text[done:]])


def _in_blocks(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for block in _JSON_BLOCK.finditer(text, start, end):
        yield from _values(_JSON_VALUE, text, *block.span("entries"))
    done = start
    for header in _YAML_HEADER.finditer(text, start, end):
        if header.start() < done:
            continue
        prefix = text[text.rfind("\n", 0, header.start()) + 1 : header.start()]
        if _PREFIX.fullmatch(prefix):
            # What leads the first line alone, such as a ticket's `{code}`, is no prefix.
            entries = [*_entries(text, header.end(), end, prefix)]
            for place in entries or _entries(text, header.end(), end, ""):
                yield place
                done = place[1]


def _entries(text: str, start: int, end: int, prefix: str) -> Iterator[tuple[int, int]]:
    """The values on the lines that are indented more than the header, behind a prefix like its."""
    lead = prefix.rstrip(" ")
    pieces = len(_PREFIX_PIECE.findall(lead))
    margin = re.compile(
        rf"{_PREFIX_PIECE.pattern}{{{pieces}}}"
        rf"(?:[ +-]{{{len(prefix) - len(lead)}}}(?=[ \t])|\s*$)" + ("" if prefix else "|[+-](?=  )")
        # An importer may have taken the margin off a diff's unchanged lines.
    )
    has_key = False
    for line in _LINE.finditer(text, start, end):
        indented = margin.match(text, *line.span())
        if indented and (entry := _YAML_VALUE.match(text, indented.end(), line.end())):
            has_key |= bool(entry["key"])
            if entry["value"] and not has_key:
                return
            yield entry.span("value") if entry["value"] else (entry.end(), entry.end())
        elif line[0].strip(" \t>"):
            return


def _around_commands(text: str) -> Iterator[tuple[int, int]]:
    if "secret" not in text:
        return
    for writes in _WRITES:
        for command in writes.finditer(text):
            yield from _values(_LITERAL, text, *command.span())
            for block in _JSON_BLOCK.finditer(text, *command.span()):
                yield from _values(_JSON_VALUE, text, *block.span("entries"))
    gets = [each for each in _GETS.finditer(text) if _HAS_FORMAT.search(each["rest"])]
    for at, command in enumerate(gets, 1):
        end = gets[at].start() if at < len(gets) else len(text)
        if following := _NEXT_COMMAND.search(text, command.end(), end):
            end = following.start()
        yield from _in_blocks(text, command.end(), end)
        if _PRINTS_VALUES.search(command["rest"]) and not _NOT_SHOWN.search(command["rest"]):
            yield from _printed(text, command.end(), end)


def _printed(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The output ends at the first line that is no value: a prompt, an error or a sentence."""
    for line in _LINE.finditer(text, start, end):
        found = _PRINTED.fullmatch(text, *line.span())
        if not found or re.fullmatch(_PROMPT, found["value"] or ""):
            return
        if found["mapping"]:
            yield from _values(_JSON_VALUE, text, *line.span())
        elif found["go"]:
            yield from _values(_GO_VALUE, text, *found.span("go"))
        elif found["value"]:
            # Where the value ends and a user's name starts cannot be told.
            whole = found["prompt"] and not found["prompt"].startswith("[")
            last = found.end("value") + (len(found["prompt"].split(" ")[0]) if whole else 0)
            yield found.start("value"), last
            if found["prompt"]:
                return


def _values(values: re.Pattern[str], text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    return (found.span("value") for found in values.finditer(text, start, end))
