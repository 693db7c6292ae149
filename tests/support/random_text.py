"""Seeded text for property tests."""

_PIECES = [
    *"abz019 \t\"'\\{}[]%,|é节🙂\x00\x1b\x7f\x85\u2028\u202e",
    "null",
    " stdout F ",
    "12:00:00",
]


def random_text(random, longest=20):
    """Awkward, but on one line, and like no credential."""
    return "".join(random.choices(_PIECES, k=random.randint(0, longest)))
