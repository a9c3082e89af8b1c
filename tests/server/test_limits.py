"""Bad and excessive input, and requests from other sites."""

import json
import re
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from space_dominoes.server._endpoints import household
from space_dominoes.service.limits import RATES, Limiter
from space_dominoes.service.wire import STATUS, check_nesting
from space_dominoes.tables.errors import RefusalError
from space_dominoes.words import catalogue
from tests.support.memory_service import FakeClock
from tests.support.seated import Seated, frame, refusal

JSON = {"Content-Type": "application/json"}
DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(
    ("body", "refused"),
    [
        (b"{", (400, "bad_json")),
        (b"\xff\xfe\xff", (400, "bad_json")),
        (b'{"target": 1' + b"0" * 5000 + b"}", (400, "bad_json")),
        (("[" * 5000).encode("utf-16"), (422, "too_deep")),
        (b"", (422, "bad_request")),
        (b"[]", (422, "bad_request")),
        (b'{"name": "A", "seats": ["me", "me"], "target": NaN}', (422, "bad_request")),
        (b'{"name": "A", "seats": ["me", "bot:\\ud800"]}', (422, "bad_level")),
        (b'{"extra": ' + b"[" * 16 + b"]" * 16 + b"}", (422, "too_deep")),
        (b" " * 16385, (413, "too_large")),
        (b" " * 20_000_000, (413, "too_large")),
        ([b" " * 9000] * 2, (413, "too_large")),
    ],
    ids=lambda value: str(value[:20])[:30],
)
def test_a_bad_body_is_refused_with_a_code(server, body, refused):
    content = iter(body) if isinstance(body, list) else body
    assert refusal(server.client.post("/api/tables", content=content, headers=JSON)) == refused


def test_brackets_in_a_string_are_not_nesting():
    assert check_nesting(json.dumps({"name": '\\"' + "[" * 40, "seats": [[]] * 40}).encode()) is None


@pytest.mark.parametrize(
    ("method", "path", "refused"),
    [
        ("GET", "/api/tables/%00", (404, "no_such_table")),
        ("GET", "/api/tables/" + "a" * 26, (404, "no_such_table")),
        ("GET", "/api/nothing", (404, "not_found")),
        ("GET", "/static/%2e%2e/_app.py", (404, "not_found")),
        ("GET", "/static/%00", (404, "not_found")),
        ("GET", "/words/en/%2e%2e/__init__.py", (404, "not_found")),
        ("DELETE", "/api/tables", (405, "wrong_method")),
    ],
)
def test_a_wrong_address_is_refused_with_a_code(server, method, path, refused):
    assert refusal(server.client.request(method, path)) == refused


def test_an_endless_header_is_cut_short(server):
    assert server.client.get("/api/health", headers={"Cookie": "x" * 30_000}).status_code == 200
    assert refusal(server.client.get("/api/health", headers={"Cookie": "x" * 33_000})) == (431, "too_large")
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as endless:
        endless.sendall(b"GET / HTTP/1.1\r\nCookie: ")
        with pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(500):
                endless.sendall(b"x" * 100_000)


def test_a_large_answer_is_compressed(server):
    answer = Seated(server, "me", "me").get(seat=0)
    assert answer.headers["Content-Encoding"] == "gzip"
    assert answer.num_bytes_downloaded < len(answer.content) / 2


def test_a_link_whose_hash_sign_a_chat_escaped_leads_to_the_page(server):
    assert server.client.get("/%23/t/abc").headers["Location"] == "/#/t/abc"


@pytest.mark.parametrize(
    ("text", "code"), [("x" * 1025, 1009), ("{", 4400), ("[]", 4400), ("[" * 17, 4422), (b"\xff", 4400)]
)
def test_a_bad_frame_closes_the_socket(server, text, code):
    with Seated(server, "me", "open").socket() as watching:
        watching.send(text)
        with pytest.raises(ConnectionClosed) as closed:
            frame(watching, lambda _: False)
    assert closed.value.rcvd.code == code


def test_a_client_that_stops_reading_is_dropped_and_the_table_plays_on(server):
    table = Seated(server, "me", "me")
    handshake = (
        f"GET {table.path}/live HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    pings = Frame(Opcode.PING, b"x" * 125).serialize(mask=True) * 1000
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as deaf:
        deaf.sendall(handshake.encode())
        assert b" 101 " in deaf.recv(1000)
        deaf.sendall(Frame(Opcode.TEXT, b'{"token": null}').serialize(mask=True))
        with pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(400):  # 50 MB of answers, where the system buffers a few
                deaf.sendall(pings)
    assert table.move("draw")["history"]


def test_other_sites_can_neither_post_nor_open_a_socket_nor_rebind_their_name(server):
    table, evil = Seated(server, "me", "open"), "http://cards.example.com"
    for origin in (evil, "null", "http://127.0.0.1:1"):
        answer = server.client.post(f"{table.path}/join", json={"name": "Eve"}, headers={"Origin": origin})
        assert refusal(answer) == (403, "bad_origin")
    with pytest.raises(InvalidStatus, match="403"), table.socket(origin=evil):
        pass
    with table.socket(origin=server.url) as ours:
        assert frame(ours)["names"] == ["Ana", None]
    assert refusal(server.client.get("/", headers={"Host": "cards.example.com"})) == (400, "bad_host")
    for host in ("localhost", "table.test:80", "anas-laptop.local", "192.168.1.5:8765", "[::1]:1", "laptop"):
        assert server.client.get("/", headers={"Host": host}).status_code == 200


def test_the_page_has_a_strict_policy_and_no_view_is_cached(server):
    policy = server.client.get("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "'unsafe-" not in policy
    assert Seated(server, "me", "me").get(seat=0).headers["Cache-Control"] == "no-store"


def test_a_classroom_gets_its_tables_and_a_forwarded_address_counts_only_from_a_trusted_proxy(start_server):
    def create(server, address):
        body = {"name": "Ana", "seats": ["open", "open"]}  # counted, though refused without a write
        return server.client.post("/api/tables", json=body, headers={"X-Forwarded-For": address})

    def allowed(server, address_of):
        return next(n for n in range(2000) if create(server, address_of(n)).status_code == 429)

    direct = start_server(rate_limit=True)
    assert allowed(direct, lambda n: f"10.0.{n // 256}.{n % 256}") >= 300
    proxied = start_server("--trusted-proxy=127.0.0.1", rate_limit=True)
    assert allowed(proxied, lambda _: "10.0.0.1") >= 300
    assert create(proxied, "10.0.0.2").status_code == 422

    table = Seated(proxied, "me", "open")
    answers = [table.post("reactions", 0, reaction="wow") for _ in range(30)]
    limited = next(answer for answer in answers if answer.status_code != 200)
    assert (refusal(limited), limited.headers["Retry-After"] in "12") == ((429, "rate_limited"), True)


def test_an_allowance_comes_back_with_time():
    clock = FakeClock()
    limiter = Limiter(clock, enabled=True)
    for _ in range(RATES["tables"].at_once):
        limiter.spend("tables", "one")
    clock.advance(1)
    limiter.spend("tables", "one")
    with pytest.raises(RefusalError, match="Try again in 1 s"):
        limiter.spend("tables", "one")


def test_an_address_has_so_many_sockets_at_once():
    limiter = Limiter(FakeClock(), enabled=True)
    for _ in range(2):
        with ExitStack() as sockets:
            for number in range(500):
                sockets.enter_context(limiter.socket(household(f"2001:db8::{number}")))
            with pytest.raises(RefusalError, match="Too many"):
                sockets.enter_context(limiter.socket(household("2001:db8::abcd")))
            sockets.enter_context(limiter.socket(household("2001:db8:1::1")))


def test_every_code_has_words_and_is_documented():
    manual = (DOCS / "http.md").read_text(encoding="utf-8")
    assert [
        code for code in STATUS if f"error.{code}" not in catalogue("en") or f"`{code}`" not in manual
    ] == []


@pytest.mark.full
def test_schemathesis_finds_no_fault(start_server, tmp_path):
    server = start_server("--public-url=https://cards.example.org")  # which also keeps /api/_page/lan shut
    table = Seated(server, "me", "open", "bot:tips").join()
    table.finish_round()
    (tmp_path / "schemathesis.toml").write_text(
        f'[[operations]]\ninclude-path-regex = "^/api/tables/"\nparameters = {{ "path.id" = "{table.id}" }}\n'
    )
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    done = subprocess.run(
        [
            *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/openapi.json"),
            *(
                "--seed=1",
                "--max-examples=12",
                "--phases=examples,fuzzing",
                f"--checks={checks}",
                "--no-color",
            ),
            f"--header=Authorization: Bearer {table.tokens[0]}",
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"(\d+) generated", done.stdout)[1]) > 150
    assert '"level": "error"' not in server.log
