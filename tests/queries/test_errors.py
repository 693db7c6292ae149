"""The view `errors`."""

from tests.support.objects import event, exited, pod, status, waiting

JAVA = """\
2025-03-14 ERROR 1 --- [main] Application run failed
com.example.StartException: the pool did not start
\tat com.example.ErrorHandler.fail(ErrorHandler.java:12)
Caused by: com.example.PoolException: no connection
\t... 9 more
Caused by: java.net.UnknownHostException: db.shop
\tat java.net.InetAddress.getAllByName(InetAddress.java:1)"""
PYTHON = """\
Traceback (most recent call last):
  File "pool.py", line 9, in connect
    raise error
ConnectionRefusedError: [Errno 111] Connection refused

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "app.py", line 2, in <module>
    except Exception:
RuntimeError: no cache"""


def errors_in(site, logs, columns):
    for name, lines in logs.items():
        site.add(writer := pod(f"shop/{name}"))
        site.log(writer, *lines)
    return site.rows(f"SELECT name, {columns} FROM errors ORDER BY ALL")


def test_a_stack_trace_is_one_error_with_its_deepest_cause(site):
    logs = {"java": JAVA.splitlines() * 2, "python": PYTHON.splitlines() * 3}
    assert errors_in(site, logs, "count, kind, message") == [
        ("java", 2, "name-unresolved", "Caused by: java.net.UnknownHostException: db.shop"),
        (
            "python",
            3,
            "connection-refused",
            "ConnectionRefusedError: [Errno 111] Connection refused",
        ),
    ]


def test_a_line_needs_no_level_and_may_be_chinese(site):
    logs = {
        "bare": ["unable to open the ledger"],
        "chinese": ["2025-03-14 [错误] 账本不可用", "2025-03-14 [信息] 重试失败的任务"],
        "known": ["getaddrinfo EAI_AGAIN"],
        "quiet": ['{"level":"info","error":null}', "0 errors, 0 failed tests", "GET /error 200"],
    }
    assert errors_in(site, logs, "count") == [("bare", 1), ("chinese", 1), ("known", 1)]


def test_repeats_are_one_error_for_each_address_and_it_may_be_over(site):
    refused = "request {:08x} failed: dial tcp 10.0.0.{}:80: connect: connection refused"
    lines = [(30, refused.format(n * 0xABCDEF, 1)) for n in range(3)]
    lines += [(minutes, refused.format(minutes, 2)) for minutes in (9, 6, 3)]
    assert errors_in(site, {"web": lines}, "host, port, count, ongoing") == [
        ("web", "10.0.0.1", 80, 3, False),
        ("web", "10.0.0.2", 80, 3, True),
    ]


def test_objects_tell_of_errors_too(site):
    last = exited(1, message="lookup db: no such host")
    web = pod("shop/web", status(waiting("CrashLoopBackOff", "back-off 10s"), last))
    site.add(web, event(web, "Odd", "no route to host"), event(web, "Fine", "ok", type="Normal"))
    assert site.rows("SELECT source, kind, host, ongoing FROM errors ORDER BY ALL") == [
        ("event", "no-route", None, True),
        ("status", None, None, True),
        ("termination", "name-not-found", "db", True),
    ]


def test_each_language_gives_its_cause(site):
    # The cause is the line that is marked with >.
    traces = {
        "chinese": [">调用订单服务超时", "超时时间 30 秒"],
        "django": [
            "Traceback (most recent call last):",
            '  File "a.py"',
            ">shop.Gone: unknown order",
        ],
        "dotnet": [
            "Unhandled exception. System.InvalidOperationException: no start",
            "> ---> System.IO.IOException: no ledger",
            "   --- End of inner exception stack trace ---",
        ],
        "java": [">java.io.IOException: no ledger", "\tSuppressed: java.io.IOException: no close"],
        "node": [
            "TypeError: fetch failed",
            *["    at main (/app/index.js:3:3)"] * 3,
            ">  cause: Error: connect ECONNREFUSED 10.0.0.7:6379",
            *["      at connect (node:net:1:1)"] * 3,
            "    errno: -111,",
            "    code: 'ECONNREFUSED',",
        ],
        "ruby": [">a.rb:3:in `run': undefined method `pay' (NoMethodError)", "\tfrom a.rb:9"],
        "rust": [">thread 'main' panicked at src/main.rs:10:5:"],
        "syscall": [">bind() failed: port 80 is taken (98)"],
    }
    logs = {name: [line.removeprefix(">") for line in lines] for name, lines in traces.items()}
    assert errors_in(site, logs, "message") == [
        (name, line[1:]) for name, lines in traces.items() for line in lines if line[0] == ">"
    ]


def test_json_logs_rust_panics_and_access_logs(site):
    request = '{{"path":"/{}","error":"no stock","message":"order failed","severity":"error"}}'
    mesh = '"GET / HTTP/1.1" 503 UH no_healthy_upstream "-" outbound|80||api.shop.svc -'
    logs = {
        "access": ['"GET / HTTP/1.1" 200 503', '"GET / HTTP/1.1" 404 5', mesh],
        "json": [request.format("cart"), request.format("home")],
        "pino": ['{"level":50,"msg":"no luck"}', '{"level":30,"msg":"failed to see a fault"}'],
        "rust": ["thread 'main' panicked at src/main.rs:2:5:", "invalid port"],
    }
    assert errors_in(site, logs, "count, host, message") == [
        ("access", 1, "api.shop.svc", mesh),
        ("json", 2, None, "order failed: no stock"),
        ("pino", 1, None, "no luck"),
        ("rust", 1, None, "invalid port"),
    ]


def test_an_info_line_counts_only_if_a_signature_knows_it(site):
    logs = {
        "known": [
            f"INFO try {n}: ERROR 1045 (28000): Access denied for user 'a'@'b'" for n in "12"
        ],
        "unknown": ["INFO sync finished, failed=0"],
        "with-a-trace": ["INFO the first try failed", "java.lang.IllegalStateException: not yet"],
    }
    assert errors_in(site, logs, "count") == [("known", 2)]


def test_the_early_lines_of_a_long_log_are_counted_and_dated(site):
    early = [(60 - n / 10, f"ERROR order {n} was lost") for n in range(590)]
    site.add(writer := pod("shop/web"))
    site.log(writer, (70, "ERROR the fan stopped"), *early, *["INFO fine"] * 10_000)
    minutes = (
        "round(epoch(captured_at() - first_seen) / 60), round(epoch(captured_at() - time) / 60)"
    )
    query = f"SELECT message, count, len(recent_ages), {minutes} FROM _log_errors ORDER BY line"
    assert site.rows(query) == [
        ("ERROR the fan stopped", 1, None, 70, 70),
        ("ERROR order 589 was lost", 590, 140, 60, 1),
    ]


def test_early_stack_traces_that_start_alike_keep_their_own_causes(site):
    start = JAVA.splitlines()[:3]
    other = [*start, "Caused by: java.lang.NullPointerException"]
    logs = {"java": [*JAVA.splitlines() * 50, *other * 3, *["INFO fine"] * 10_000]}
    assert errors_in(site, logs, "count, kind") == [
        ("java", 3, None),
        ("java", 50, "name-unresolved"),
    ]
