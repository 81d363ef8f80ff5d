"""Against servers that the test starts, or a transport that opens no socket."""

import gzip
import ssl
import subprocess
import time
from ipaddress import ip_address, ip_network

import httpx
import pytest

from app.outside import calls
from tests.servers import Reply, serving

LOOPBACK = [ip_network("127.0.0.1")]


def get(url, allowed=LOOPBACK, seconds=60, most_bytes=1000):
    return calls.get(url, {}, allowed, seconds, most_bytes)


@pytest.fixture
def network(monkeypatch):
    """Made-up DNS answers and redirects. Returns the requests that would have been sent."""

    def stub(answers, redirects):
        sent = []

        def handle(request):
            sent.append((request.url.host, request.headers["host"]))
            location = redirects.get(request.headers["host"])
            headers = {"Location": location} if location else {}
            return httpx.Response(302 if location else 404, headers=headers)

        def resolve(host, port):
            return list(
                map(ip_address, answers[host].pop(0).split() if host in answers else [host])
            )

        monkeypatch.setattr(calls, "resolve", resolve)
        monkeypatch.setattr(calls, "new_transport", lambda: httpx.MockTransport(handle))
        return sent

    return stub


@pytest.mark.parametrize(
    "location", ["http://inner.test/", "http://10.0.0.1/", "http://[::ffff:a00:1]/", "/again"]
)
def test_each_redirect_is_checked_on_the_address_that_it_resolves_to(network, location):
    answers = {"outer.test": ["1.1.1.1", "10.0.0.1"], "inner.test": ["192.168.0.1 ::1"]}
    sent = network(answers, {"outer.test": location})
    with pytest.raises(calls.CallFailed, match="not a public address"):
        get("https://outer.test/", allowed=[])
    assert sent == [("1.1.1.1", "outer.test")]


def test_only_the_permitted_ones_of_a_hosts_addresses_are_used(network):
    sent = network({"mixed.test": ["10.0.0.1 2606:4700::1111"]}, {})
    assert get("http://mixed.test:81/", allowed=[]).status == 404
    assert sent == [("2606:4700::1111", "mixed.test:81")]


@pytest.mark.parametrize("location", ["file:///x", "http://a:b@outer.test/", "//x:y"])
def test_a_redirect_leads_only_to_a_web_url(network, location):
    sent = network({"outer.test": ["1.1.1.1"]}, {"outer.test": location})
    with pytest.raises(calls.CallFailed, match="URL"):
        get("http://outer.test/", allowed=[])
    assert len(sent) == 1


def test_redirects_are_followed_a_few_times_and_proxies_are_ignored(remote, monkeypatch):
    remote.replies["/old"] = Reply(301, headers={"Location": "/new"})
    remote.replies["/new"] = Reply(200, gzip.compress(b"x" * 1000), {"Content-Encoding": "gzip"})
    remote.replies["/loop"] = Reply(302, headers={"Location": "/loop"})
    with serving() as proxy:
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY", "no_proxy", "NO_PROXY"):
            monkeypatch.setenv(name, "" if name.lower() == "no_proxy" else proxy.url)
        answer = get(f"{remote.url}/old")
    assert (answer.url, answer.body, proxy.calls) == (f"{remote.url}/new", b"x" * 1000, [])
    with pytest.raises(calls.CallFailed, match="over 5 redirects"):
        get(f"{remote.url}/loop")


def drip(start=b""):
    yield start
    while True:
        time.sleep(0.02)
        yield b"x"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(200, b"x" * 1001), "larger than"),
        (Reply(200, gzip.compress(b"x" * 500_000), {"Content-Encoding": "gzip"}), "larger than"),
        (Reply(200, gzip.compress(b"x")[:-9], {"Content-Encoding": "gzip"}), "decompressed"),
        (Reply(200, b"x", {"Content-Encoding": "br"}), "not asked for"),
        (Reply(200, b"x", {"Content-Length": "9"}), "connection broke"),
        (Reply(None, b"SSH-2.0\r\n\r\n"), "not HTTP"),
    ],
)
def test_a_bad_answer_fails_with_its_cause(remote, reply, cause):
    remote.replies["/"] = reply
    with pytest.raises(calls.CallFailed, match=cause):
        get(remote.url)


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_drip_of_headers_or_of_the_body_runs_out_of_time(remote, start):
    remote.replies["/"] = Reply(None, drip(start))
    with pytest.raises(calls.CallFailed, match="took over"):
        get(remote.url, seconds=0.2)


def test_a_post_does_not_wait_for_the_answers_body(remote):
    remote.replies["/"] = Reply(200, drip())
    assert calls.post(remote.url, {}, b"{}", LOOPBACK, 60).status == 200


def test_the_certificate_is_checked_against_the_name(tmp_path, monkeypatch):
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=remote.test -addext"
    files = ["-keyout", key, "-out", certificate]
    subprocess.run(
        [*command.split(), "subjectAltName=DNS:remote.test", *files],
        check=True,
        capture_output=True,
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with serving(tls) as remote:
        by_name, by_number = (
            f"https://{h}:{remote.server_port}" for h in ("remote.test", "127.0.0.1")
        )
        with pytest.raises(calls.CallFailed, match="certificate"):
            get(by_name)
        monkeypatch.setattr(calls, "_trust", lambda: ssl.create_default_context(cafile=certificate))
        assert calls.post(by_name, {}, b"{}", LOOPBACK, 60).status == 200
        with pytest.raises(calls.CallFailed, match="certificate"):
            get(by_number)
