import re

import pytest

from baccarat.web import limits
from baccarat.web.app import STATIC
from tests.web.servers import client, running

JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.invalid"},
        {"Host": "localhost.example.invalid"},
        {"Host": "127.0.0.1@example.invalid"},
        {"Origin": "http://example.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(api, address, headers):
    for answer in (
        api.post("/tables", json={}, headers=headers),
        api.get(address, headers=headers),
    ):
        assert (answer.status_code, answer.json()["code"]) == (403, "foreign")


def test_the_pages_own_origin_is_let_in(api, address):
    assert api.get("/rules", headers={"Origin": address}).is_success
    forwarded = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
    assert api.get("/rules", headers=forwarded).is_success


def test_another_front_end_is_let_in_only_by_name(tmp_path):
    mine = "http://localhost:5173"
    with running(tmp_path, origins=[mine]) as address, client(address) as api:
        asking = {"Access-Control-Request-Method": "PUT"}
        answer = api.options("/table/coups/1", headers=asking | {"Origin": mine})
        assert answer.headers["Access-Control-Allow-Origin"] == mine
        assert api.get("/rules", headers={"Origin": "http://localhost:5174"}).status_code == 403


@pytest.mark.parametrize("path", ["/", "/static/main.js", "/api/v1/rules", "/nothing"])
def test_every_answer_carries_the_policy(api, address, path):
    policy = api.get(address + path).headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_the_page_names_no_other_host(api, address):
    texts = [path.read_text(encoding="utf-8") for path in STATIC.rglob("*.*")]
    assert set(re.findall(r"https?://[\w./]+", "".join(texts))) == {"http://www.w3.org/2000/svg"}
    for path in ("/docs", "/redoc", "/static/%2e%2e/app.py", "/static/lib"):
        assert api.get(address + path).status_code == 404


def test_a_body_past_the_limit_is_refused(api):
    fitting = b'{"cards": "5 8"}'.ljust(limits.LARGEST_BODY)
    assert api.post("/total", content=fitting, headers=JSON).json()["total"] == 3
    for answer in (
        api.post("/total", content=fitting + b" ", headers=JSON),
        api.post("/total", content=iter([fitting, b" "]), headers=JSON),
        api.post("/audit", content=b"B" * (limits.LARGEST_UPLOAD + 1)),
    ):
        assert (answer.status_code, answer.json()["code"]) == (413, "too_large")
    assert api.post("/audit", content=b"B\n".ljust(limits.LARGEST_BODY + 1, b"\n")).is_success


@pytest.mark.parametrize(
    "body",
    [
        *(b"", b"{", b"null", b"\xff\xfe\x00", b"[" * 60_000, b'{"cards": NaN}'),
        *(b'{"cards": "\\ud800"}', b'{"\\ud800": 1}', b'{"stakes": {"\\ud800": "1"}}'),
        *(b'{"decks": %s}' % (b"9" * 5000), b'{"seconds": 1e999, "answer": "draw"}'),
    ],
    ids=lambda body: repr(body[:20]),
)
def test_a_broken_body_is_the_clients_fault(api, body):
    for method, path in [
        ("POST", "/explain"),
        ("POST", "/odds"),
        ("PUT", "/training/questions/1/answer"),
    ]:
        answer = api.request(method, path, content=body, headers=JSON)
        assert answer.status_code in (400, 422)
        assert answer.json().keys() - {"field", "reason"} == {"code", "message"}


@pytest.mark.parametrize(
    ("header", "word"),
    [
        ("fi-FI,fi;q=0.9,en;q=0.8", "kortti"),
        ("sv, en;q=0.5, fi;q=0.7", "kortti"),
        ("zh-CN,zh;q=0.9,en;q=0.8", "不是一张牌"),
        ("zh-Hans", "不是一张牌"),
        ("fil, fi;q=0", "card"),
        ("*;q=x", "card"),
    ],
)
def test_the_language_follows_the_request(api, header, word):
    answer = api.post("/total", json={"cards": "Z"}, headers={"Accept-Language": header})
    assert word in answer.json()["message"]
