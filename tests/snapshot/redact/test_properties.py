"""What must hold for any input. Each seed makes a few hundred."""

import json
import random
import re
import string
from collections import Counter

import polars as pl
import pytest

from kubecoroner.snapshot.redact.markers import Markers, Span
from kubecoroner.snapshot.redact.redactor import Redactor
from tests.snapshot.redact.planted import IN_TEXT, KEPT, VALUE, encoded

pytestmark = pytest.mark.parametrize("seed", range(3))

MARKER = re.compile(r"\[redacted:\w{6}:\w{10}:\d+B\]")
PIECES = [*"\"'\\\n\t =:,{}[]<>&%/-é密\0", "password", "token", "Acme", "://", "@", "42", "\\n"]
CASES = 200


def noise(dice, pieces=PIECES):
    return "".join(dice.choices(pieces, k=dice.randrange(12)))


def mangled(dice):
    text = dice.choice(IN_TEXT + KEPT)
    return noise(dice) + text[: dice.randrange(len(text) * 2)] + noise(dice)


def tree(dice, leaf, depth=3):
    kind = dice.randrange(5) if depth else 0
    if kind == 1:
        return [tree(dice, leaf, depth - 1) for _ in range(dice.randrange(4))]
    if kind == 2:
        return {f"{n}{noise(dice)}": tree(dice, leaf, depth - 1) for n in range(dice.randrange(4))}
    if kind == 3:
        return json.dumps([tree(dice, leaf, depth - 1)])
    return dice.choice([leaf(dice), leaf(dice), None, True, 4200, 0.5])


def shape(value):
    if isinstance(value, dict | list):
        return [shape(each) for each in (value.values() if isinstance(value, dict) else value)]
    return value is None


def test_a_secrets_value_never_survives(seed):
    dice, redactor = random.Random(seed), Redactor()
    cores = ["".join(dice.choices(string.ascii_letters, k=12)) + "7" for _ in range(CASES)]
    values = [noise(dice) + core + noise(dice) for core in cores]
    redactor.secret(json.dumps({"data": {f"k{n}": encoded(v) for n, v in enumerate(values)}}))
    texts = [noise(dice) + dice.choice([str, json.dumps])(v) + noise(dice) for v in values]
    documents = pl.Series([json.dumps({"note": [text]}) for text in texts])
    for left in (redactor.texts(pl.Series(texts), "x"), redactor.documents(documents, "x")):
        assert left.filter(left.str.contains_any(cores)).to_list() == []


def test_a_credential_goes_whatever_its_value_and_neighbours(seed):
    dice = random.Random(seed)
    alphabet = string.ascii_letters + string.digits
    values = ["Zq7x" + "".join(dice.choices(alphabet, k=dice.randrange(4, 9) * 4)) for _ in IN_TEXT]
    texts = [
        "\n".join([dice.choice(KEPT), form.replace(VALUE, value), dice.choice(KEPT)])
        for form, value in zip(IN_TEXT, values, strict=True)
    ]
    left = Redactor().texts(pl.Series(texts), "files")
    assert left.filter(left.str.contains_any([value[-12:] for value in values])).to_list() == []


def test_documents_keep_their_shape_and_lose_the_users_word(seed):
    dice = random.Random(seed)
    trees = [[tree(dice, mangled)] for _ in range(CASES)]
    redactor = Redactor([re.compile(each) for each in (r"Acme\S*", "密", '[",]{2}', "420")])
    left = redactor.documents(pl.Series([json.dumps(each) for each in trees]), "objects")
    assert [shape(json.loads(text)) for text in left] == [shape(each) for each in trees]
    assert left.filter(left.str.contains("Acme|密")).to_list() == []


def test_earlier_markers_come_through_whole(seed):
    dice = random.Random(seed)
    once = Redactor().texts(pl.Series([mangled(dice) for _ in range(CASES)]), "files")
    greedy = [re.compile(each) for each in (r"\d+", "redacted", r"=\S+", r"\]")]
    twice = Redactor(greedy).texts(once, "files")
    assert once.str.contains("redacted").sum() > CASES / 4
    for before, after in zip(once, twice, strict=True):
        assert not Counter(MARKER.findall(before)) - Counter(MARKER.findall(after))
        assert "redacted" not in MARKER.sub("", after)


def test_exactly_the_characters_in_spans_go(seed):
    dice, markers = random.Random(seed), Markers()
    for _ in range(CASES):
        text = "".join(dice.sample(string.ascii_letters, 40))
        ends = [sorted(dice.sample(range(41), 2)) for _ in range(dice.randrange(5))]
        left = markers.replace(text, [Span(*each, "") for each in ends], Counter())
        kept = (c for at, c in enumerate(text) if not any(a <= at < b for a, b in ends))
        assert MARKER.sub("", left) == "".join(kept)
