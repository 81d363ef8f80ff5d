"""The console's files. They need no key: what it shows comes from the API, with the user's own."""

import hashlib
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.domain.errors import NotFound

router = APIRouter(prefix="/console", include_in_schema=False)

_FOLDER = Path(__file__).parents[3] / "console"
# Not `mimetypes`, which asks the system, and a browser refuses a module of the wrong type.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
# A request picks from these by name, so it never builds a path.
_FILES = {
    path.relative_to(_FOLDER).as_posix(): path
    for path in _FOLDER.rglob("*")
    if path.suffix in _MEDIA_TYPES
}
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Opener-Policy": "same-origin",
    # After an upgrade, old and new modules must not be mixed.
    "Cache-Control": "no-cache",
}


@router.get("")
def get_console(request: Request) -> Response:
    return _answer(request, _FILES["index.html"])


@router.get("/{name:path}")
def get_console_file(name: str, request: Request) -> Response:
    if name in ("", "index.html"):
        # Relative, like every address in the console, so that a proxy may add a prefix.
        return RedirectResponse("../console")
    if name not in _FILES:
        raise NotFound("The console has no such file.")
    return _answer(request, _FILES[name])


def _answer(request: Request, path: Path) -> Response:
    content = path.read_bytes()
    headers = _HEADERS | {"ETag": f'"{hashlib.sha256(content).hexdigest()[:32]}"'}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(content, headers=headers, media_type=_MEDIA_TYPES[path.suffix])
