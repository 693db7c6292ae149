"""Made-up log lines in five common styles, with ids and numbers as varied as real ones."""

from itertools import count

import polars as pl

STYLES = ("access", "json", "klog", "logfmt", "java")

_NOUNS = ["orders", "carts", "users", "invoices", "stock", "prices", "sessions", "shipments"]
_AGENTS = [
    "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0",
    "kube-probe/1.34",
    "okhttp/4.12.0",
    "Go-http-client/2.0",
    "python-requests/2.32.3",
]
_DEEDS = [
    "request completed",
    "cache miss, loading from the store",
    "refreshed the access token",
    "published message with partition key",
    "reconciled",
    "connection returned to the pool",
    "validation passed",
    "flushed batch",
]
_TROUBLE = ["upstream was slow, retrying", "client closed the connection", "lock is busy, waiting"]


class _Dice:
    """Each throw is a column of independent numbers, the same for the same seed."""

    def __init__(self, seed):
        self._seeds = count(seed * 1000)

    def below(self, limit):
        return (pl.int_range(pl.len()).hash(next(self._seeds)) % limit).cast(pl.Int64)

    def skewed(self, limit):
        return self.below(limit) * self.below(limit) // limit

    def choice(self, options):
        return pl.lit(pl.Series(options)).gather(self.skewed(len(options)))

    def hex(self, words):
        digits = pl.lit(pl.Series([f"{n:04x}" for n in range(1 << 16)]))
        return pl.concat_str(digits.gather(self.below(1 << 16)) for _ in range(words))


def log_lines(style, lines, seed=0):
    """About 110 bytes a line. One in a hundred is a warning."""
    dice = _Dice(seed)
    troubled = dice.below(100) == 0
    deed = pl.when(troubled).then(dice.choice(_TROUBLE)).otherwise(dice.choice(_DEEDS))
    noun, item, took = dice.choice(_NOUNS), dice.skewed(50_000), dice.skewed(900)
    millis = pl.int_range(pl.len()) * 40 + dice.below(40) + 1_741_950_000_000
    clock = millis.cast(pl.Datetime("ms")).dt.strftime

    def level(fine, warning):
        return pl.when(troubled).then(pl.lit(warning)).otherwise(pl.lit(fine))

    template, *fields = {
        "access": (
            '10.244.{}.{} - - [{} +0000] "GET /api/v1/{}/{} HTTP/1.1" {} {} "{}"',
            *(dice.below(8), dice.skewed(250), clock("%d/%b/%Y:%T"), noun, item),
            *(level("200", "499"), dice.skewed(9000), dice.choice(_AGENTS)),
        ),
        "json": (
            '{{"level":"{}","ts":"{}Z","msg":"{}","trace_id":"{}","entity":"{}","ms":{}}}',
            *(level("info", "warn"), clock("%FT%T%.3f"), deed, dice.hex(4), noun, took),
        ),
        "klog": (
            '{}{}       1 {}.go:{}] "{}" object="shop/{}-{}" elapsed="{}ms"',
            *(level("I", "W"), clock("%m%d %T%.6f"), noun, dice.skewed(12) * 37 + 60),
            *(deed, noun, item, took),
        ),
        "logfmt": (
            'ts={}Z level={} msg="{}" table={} rows={} request={}',
            *(clock("%FT%T%.3f"), level("info", "warn"), deed, noun, took, dice.hex(2)),
        ),
        "java": (
            "{} {} [http-nio-8080-exec-{}] com.example.{}.Handler : {} (id={})",
            *(clock("%F %T%.3f"), level(" INFO", " WARN"), dice.below(20), noun, deed, item),
        ),
    }[style]
    rows = pl.int_range(lines, eager=True).to_frame()
    return rows.select(message=pl.format(template, *fields))["message"]


def log_text(style, size, seed=0):
    """Whole lines, of about `size` bytes together."""
    sample = log_lines(style, 1000, seed).str.len_bytes().mean() + 1
    return log_lines(style, round(size / sample), seed).str.join("\n").item() + "\n"
