"""The rule as a pure function. Nothing here opens a socket."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.domain.errors import Invalid
from app.domain.tenancy.addresses import is_public, may_call, require_callable, web_url
from app.settings import Settings

PUBLIC = """
    1.1.1.1 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0
    223.255.255.255 2606:4700::1111 ::ffff:1.1.1.1 64:ff9b::101:101 2002:101:101::
"""
NOT_PUBLIC = """
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.0 100.127.255.255 127.0.0.1 127.255.255.254 168.63.129.16
    169.254.169.254 172.16.0.0 172.31.255.255 192.0.0.192 192.0.2.1 192.88.99.1 192.168.1.1
    198.19.0.1 198.51.100.1 203.0.113.1 224.0.0.1 239.255.255.250 240.0.0.1 255.255.255.255
    :: ::1 ::127.0.0.1 ::1.1.1.1 ::ffff:127.0.0.1 ::ffff:0:10.0.0.1 64:ff9b::a9fe:a9fe
    64:ff9b:1::101:101 100::1 2001::1 2001:db8::1 2002:7f00:1:: 3fff::1 fc00::1 fd00:ec2::254
    fe80::1 fec0::1 ff02::1 ff0e::1 2606:4700::1111%eth0
"""


def test_known_addresses():
    assert [text for text in PUBLIC.split() if not may_call(ip_address(text), [])] == []
    assert [text for text in NOT_PUBLIC.split() if may_call(ip_address(text), [])] == []


@given(st.ip_addresses(v=4))
def test_wrapping_an_address_in_ipv6_does_not_change_the_verdict(address):
    n = int(address)
    wrapped = (0xFFFF << 32 | n, 0x64FF9B << 96 | n, 0x2002 << 112 | n << 80 | 1)
    assert {is_public(IPv6Address(w)) for w in wrapped} == {is_public(address)}


@given(st.ip_addresses(v=4) | st.ip_addresses(network="2000::/3") | st.ip_addresses(v=6))
def test_nothing_passes_that_the_standard_library_knows_to_be_special(address):
    if isinstance(address, IPv6Address):
        nat64 = IPv4Address(address.packed[-4:]) if address in ip_network("64:ff9b::/96") else None
        inner = address.ipv4_mapped or address.sixtofour or nat64 or address
    else:
        inner = address
    assert not is_public(address) or (inner.is_global and not inner.is_multicast)


def test_the_operator_allows_just_the_networks_named(monkeypatch):
    monkeypatch.setenv("RECOLLECT_ALLOWED_NETWORKS", "10.1.0.0/16, ::1")
    allowed = Settings(_env_file=None).allowed_networks
    verdicts = {"10.1.2.3": True, "::ffff:10.1.2.3": True, "::1": True, "1.1.1.1": True}
    verdicts |= {"10.2.0.1": False, "127.0.0.1": False, "64:ff9b::a01:203": False}
    assert {text: may_call(ip_address(text), allowed) for text in verdicts} == verdicts
    monkeypatch.setenv("RECOLLECT_ALLOWED_NETWORKS", "intranet")
    with pytest.raises(ValueError, match="allowed_networks"):
        Settings(_env_file=None)


@pytest.mark.parametrize("host", ["localhost", "10.0.0.1:8080", "[::1]", "[::ffff:a00:1]"])
def test_a_url_that_can_only_be_private_is_refused_at_once(host):
    with pytest.raises(Invalid, match="not a public address"):
        require_callable(f"http://{host}/", [])


@pytest.mark.parametrize(
    "url",
    [
        *("file:///etc/hosts", "test.invalid/feed", "http://", "http://a@test.invalid"),
        *("http://test.invalid:0", "http://[::1", "http://a..invalid", "http://a.invalid/\r\nX: y"),
        "http://a.invalid\\@b.invalid",
    ],
)
def test_only_plain_web_urls_are_taken(url):
    with pytest.raises(ValueError, match=r"must|not valid"):
        web_url(url)
