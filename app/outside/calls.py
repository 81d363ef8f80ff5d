"""An HTTP call that reaches only permitted addresses, within a time and a size.

It uses httpx's transport and not its client, so there are no proxies from the environment, no
cookies, no URLs in the log and no redirects but those followed here. It is asynchronous inside
because a socket's time-outs are for each read, which a slow drip never trips.
"""

import asyncio
import socket
import ssl
import zlib
from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from ipaddress import ip_address

import httpx

from app.domain.tenancy.addresses import NOT_PUBLIC, Address, Network, may_call, web_url

_MOST_REDIRECTS = 5
_MOST_ADDRESSES = 4
_CONNECT_SECONDS = 5
_HEADERS = {"user-agent": "Recollect", "accept-encoding": "gzip", "connection": "close"}
_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS


class CallFailed(Exception):
    """The message is shown to the tenant, and never quotes the other server or its address."""


@dataclass(frozen=True)
class Answer:
    url: str
    """Where the redirects led."""
    status: int
    headers: httpx.Headers
    body: bytes = b""

    @property
    def retry_after(self) -> timedelta:
        seconds = self.headers.get("retry-after", "")
        return timedelta(seconds=int(seconds) if seconds.isdecimal() and len(seconds) < 9 else 0)


def post(
    url: str, headers: Mapping[str, str], body: bytes, allowed: Collection[Network], seconds: float
) -> Answer:
    """A redirect is not followed, and the answer's body is not read."""
    return asyncio.run(_Call("POST", headers, body, allowed, seconds, None).make(url))


def get(
    url: str,
    headers: Mapping[str, str],
    allowed: Collection[Network],
    seconds: float,
    most_bytes: int,
) -> Answer:
    return asyncio.run(_Call("GET", headers, None, allowed, seconds, most_bytes).make(url))


def resolve(host: str, port: int) -> list[Address]:
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(ip_address(entry[4][0]) for entry in found))


def new_transport() -> httpx.AsyncBaseTransport:
    return httpx.AsyncHTTPTransport(verify=_trust())


@cache
def _trust() -> ssl.SSLContext:
    return httpx.create_ssl_context()


@dataclass(frozen=True)
class _Call:
    method: str
    headers: Mapping[str, str]
    body: bytes | None
    allowed: Collection[Network]
    seconds: float
    most_bytes: int | None

    async def make(self, url: str) -> Answer:
        try:
            async with asyncio.timeout(self.seconds):
                return await self._follow(httpx.URL(url))
        except TimeoutError:
            raise CallFailed(f"The call took over {self.seconds:g} seconds.") from None
        except (httpx.InvalidURL, UnicodeError):
            raise CallFailed("The URL is not valid.") from None
        except (httpx.HTTPError, OSError):
            raise CallFailed("The connection broke, or the answer was not HTTP.") from None

    async def _follow(self, url: httpx.URL) -> Answer:
        for _ in range(_MOST_REDIRECTS + 1):
            async with new_transport() as transport:
                async with aclosing(await self._send(transport, url)) as response:
                    if self.most_bytes is None or not response.has_redirect_location:
                        wanted = self.most_bytes if response.is_success else None
                        body = await _read(response, wanted) if wanted else b""
                        return Answer(str(url), response.status_code, response.headers, body)
                try:
                    url = httpx.URL(web_url(str(url.join(response.headers["location"]))))
                except ValueError:
                    raise CallFailed("A redirect led to a URL that cannot be called.") from None
        raise CallFailed(f"There were over {_MOST_REDIRECTS} redirects.")

    async def _send(self, transport: httpx.AsyncBaseTransport, url: httpx.URL) -> httpx.Response:
        """Connects to the very address that was checked, so no later DNS answer counts."""
        host = url.raw_host.decode()
        addresses = await _look_up(host, url.port or (443 if url.scheme == "https" else 80))
        if not (permitted := [a for a in addresses if may_call(a, self.allowed)]):
            raise CallFailed(f"The host {NOT_PUBLIC}.")
        for address in permitted[:_MOST_ADDRESSES]:
            request = httpx.Request(
                self.method,
                url.copy_with(host=str(address)),
                headers={**_HEADERS, **self.headers, "host": url.netloc.decode()},
                content=self.body,
                # The certificate is still checked against the name.
                extensions={"sni_hostname": host, "timeout": {"connect": _CONNECT_SECONDS}},
            )
            try:
                return await transport.handle_async_request(request)
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                if "CERTIFICATE_VERIFY_FAILED" in str(error):
                    raise CallFailed("The server's certificate is not trusted.") from None
        raise CallFailed("No connection could be made.")


async def _look_up(host: str, port: int) -> list[Address]:
    # Not the loop's own executor: closing the loop would wait for a look-up that hangs.
    executor = ThreadPoolExecutor(1, "resolver")
    try:
        return await asyncio.get_running_loop().run_in_executor(executor, resolve, host, port)
    except OSError:
        raise CallFailed("The host's name could not be resolved.") from None
    finally:
        executor.shutdown(wait=False)


async def _read(response: httpx.Response, most_bytes: int) -> bytes:
    """httpx would inflate each chunk whole, to a thousand times its size."""
    encoding = response.headers.get("content-encoding", "").strip().lower()
    if encoding not in ("", "identity", "gzip", "x-gzip", "deflate"):
        raise CallFailed("The document is compressed in a way that was not asked for.")
    inflater = None if encoding in ("", "identity") else zlib.decompressobj(_GZIP_OR_ZLIB)
    body, received = bytearray(), 0
    async for chunk in response.aiter_raw():
        received += len(chunk)
        try:
            body += inflater.decompress(chunk, most_bytes + 1 - len(body)) if inflater else chunk
        except zlib.error:
            raise CallFailed("The document cannot be decompressed.") from None
        if max(received, len(body)) > most_bytes:
            raise CallFailed(f"The document is larger than the limit of {most_bytes} bytes.")
    if inflater and not inflater.eof:
        raise CallFailed("The document cannot be decompressed.")
    return bytes(body)
