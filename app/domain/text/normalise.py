"""One spelling for texts that differ only in case, spacing or Unicode composition."""

import unicodedata


def normalise(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())
