"""Made-up logs in five common styles, as varied as those of real shops.

In 100,000 lines of such a shop there are 1,400 to 2,000 different messages. About one line in a
hundred is an error, one in seven has a word such as "failed", and up to 4% are stack frames.
"""

from itertools import count, product

import polars as pl

STYLES = ("access", "json", "klog", "logfmt", "java")

_NOUNS = ["order", "cart", "user", "invoice", "stock", "price", "session", "shipment", "coupon"]
_NOUNS += ["address", "review", "ticket", "route", "contact", "refund", "voucher"]
_AGENTS = [
    "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0",
    "kube-probe/1.34",
    "okhttp/4.12.0",
    "Go-http-client/2.0",
    "python-requests/2.32.3",
]
_DEEDS = [
    "request for the {} completed",
    "cache miss, loading the {} from the store",
    "published the {} with its partition key",
    "reconciled the {}",
    "validation of the {} passed",
    "flushed a batch of changes to the {}",
    "looking up the {} by its owner",
    "converted the currency of the {}",
    "the {} was already up to date",
    "sent a notice about the {}",
    "locked the {} for an update",
    "rendering the page of the {}",
]
# These sound like trouble, so an analyzer has to look closer, and are none.
_HARMLESS = [
    "{} sync finished, failed=0",
    "{} not found in the cache, asking the store",
    "waiting for the {} with a timeout of 30s",
    "registered the error page of the {}",
]
_WARNINGS = [
    "the {} service was slow, retrying",
    "client closed the connection while reading the {}",
    "the lock of the {} is busy, waiting",
    "invalid filter for the {} was ignored",
]
_ERRORS = [
    "could not save the {}: its version is out of date",
    "failed to charge for the {}: the card was declined",
    "sending the {} failed: context canceled",
    "cannot parse the {}: unexpected end of JSON input",
    "could not answer with the {}: write: broken pipe",
    "the {} is invalid: a required field is empty",
]
_FRAMES = [
    "java.lang.IllegalStateException: the transaction is closed",
    *(f"\tat com.example.{noun}.Store.save(Store.java:{len(noun) * 31})" for noun in _NOUNS[:9]),
    "Caused by: java.util.ConcurrentModificationException: null",
    *["\tat org.springframework.web.filter.OncePerRequestFilter.doFilter(Filter.java:116)"] * 7,
    "\t... 42 common frames omitted",
]


class _Dice:
    """Each throw is a column of independent numbers, the same for the same seed."""

    def __init__(self, seed):
        self._seeds = count(seed * 1000)

    def below(self, limit, *, same_for=1):
        """Lines that follow each other often belong to one request."""
        row = pl.int_range(pl.len()) // same_for
        return (row.hash(next(self._seeds)) % limit).cast(pl.Int64)

    def skewed(self, limit, **alike):
        return self.below(limit, **alike) * self.below(limit, **alike) // limit

    def choice(self, options, **alike):
        return pl.lit(pl.Series(options)).gather(self.skewed(len(options), **alike))

    def sentence(self, templates):
        return self.choice([each.format(noun) for noun, each in product(_NOUNS, templates)])

    def hex(self, words, **alike):
        digits = pl.lit(pl.Series([f"{n:04x}" for n in range(1 << 16)]))
        return pl.concat_str(digits.gather(self.below(1 << 16, **alike)) for _ in range(words))


def log_lines(style, lines, seed=0):
    """About 170 bytes a line."""
    dice = _Dice(seed)
    luck = dice.below(1000)

    def level(fine, warning, error):
        return pl.when(luck < 12).then(error).when(luck < 25).then(warning).otherwise(fine)

    def named(*levels):
        return level(*map(pl.lit, levels))

    fine = pl.when(luck < 160).then(dice.sentence(_HARMLESS)).otherwise(dice.sentence(_DEEDS))
    deed = level(fine, dice.sentence(_WARNINGS), dice.sentence(_ERRORS))
    noun, item = dice.choice(_NOUNS, same_for=4), dice.skewed(50_000, same_for=4)
    took, request = dice.skewed(900), dice.hex(8, same_for=4)
    millis = pl.int_range(pl.len()) * 40 + dice.below(40) + 1_741_950_000_000
    clock = millis.cast(pl.Datetime("ms")).dt.strftime

    template, *fields = {
        "access": (
            '10.244.{}.{} - - [{} +0000] "GET /api/v1/{}s/{}?view={} HTTP/1.1" {} {} "-" "{}"',
            *(dice.below(8, same_for=4), dice.skewed(250, same_for=4), clock("%d/%b/%Y:%T")),
            *(noun, item, dice.choice(_NOUNS[:4]), named("200", "499", "404")),
            *(dice.skewed(9000), dice.choice(_AGENTS, same_for=4)),
        ),
        "json": (
            '{{"level":"{}","ts":"{}Z","logger":"shop.server","msg":"{}","trace_id":"{}",'
            '"http.req.method":"GET","http.req.path":"/item/{}","http.resp.took_ms":{}}}',
            *(named("info", "warn", "error"), clock("%FT%T%.3f"), deed, request, item, took),
        ),
        "klog": (
            '{}{}       1 {}.go:{}] "{}" controller="shop" object="shop/{}-{}" elapsed="{}ms"',
            *(named("I", "W", "E"), clock("%m%d %T%.6f"), noun, dice.skewed(12) * 37 + 60),
            *(deed, noun, item, took),
        ),
        "logfmt": (
            'ts={}Z level={} caller=store.go:88 component=store msg="{}" rows={} request={}',
            *(clock("%FT%T%.3f"), named("info", "warn", "error"), deed, took, request),
        ),
        "java": (
            "{} {} 1 --- [http-nio-8080-exec-{}] com.example.shop.service.ShopServiceImpl : "
            "[{}][Id: {}]",
            *(clock("%F %T%.3f"), named(" INFO", " WARN", "ERROR")),
            *(dice.below(20, same_for=4), deed, request),
        ),
    }[style]
    message = pl.format(template, *fields)
    if style == "java":
        row = pl.int_range(pl.len())
        since_error = row - pl.when(luck < 7).then(row).forward_fill()
        frame = pl.lit(pl.Series(_FRAMES)).gather((since_error - 1).clip(0, len(_FRAMES) - 1))
        message = pl.when(since_error.is_between(1, len(_FRAMES))).then(frame).otherwise(message)
    return pl.int_range(lines, eager=True).to_frame().select(message=message)["message"]


def log_text(style, size, seed=0):
    """Whole lines, of about `size` bytes together."""
    sample = log_lines(style, 1000, seed).str.len_bytes().mean() + 1
    return log_lines(style, round(size / sample), seed).str.join("\n").item() + "\n"
