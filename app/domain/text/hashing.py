"""Short, stable hashes for index keys. They are stored, so they can never change."""

from hashlib import blake2b


def hash64(text: str) -> int:
    """Signed, to fit a Postgres bigint."""
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "big", signed=True)


def hash32(text: str) -> int:
    """Never 0, which stands for no value."""
    return hash64(text) & 0xFFFFFFFF or 1
