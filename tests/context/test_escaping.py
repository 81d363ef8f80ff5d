import random

import pytest
from markdown_it import MarkdownIt

from app.domain.text.escaping import inert

ACTIVE = ("<a ", "<img ", "<b>")


def is_active(*lines):
    html = MarkdownIt().render("\n\n".join(lines))
    return any(tag in html for tag in ACTIVE)


@pytest.mark.parametrize("use", ["![logo][x]", "[logo][x]", "![x]", "[x]", "![a](p.png)", "<b>"])
def test_no_link_image_or_tag_survives(use):
    lines = (use, "[x]: https://example.com/p.png")
    assert is_active(*lines)
    assert not is_active(*map(inert, lines))


def test_nor_in_any_mixture_of_their_signs():
    pieces, rng = ["\\", "[x]", "]", "[", "!", "(p)", ": p", "<b>", " "], random.Random(0)
    for _ in range(500):
        lines = ["".join(rng.choices(pieces, k=rng.randint(1, 6))) for _ in range(2)]
        assert not is_active(*map(inert, lines)), lines


def test_backslashes_are_doubled_only_before_what_is_escaped():
    run = "\\" * 30_000
    assert inert(f"{run} {run}<") == f"{run} {run}{run}\\<"
