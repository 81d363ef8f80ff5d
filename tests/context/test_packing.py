import json
import re
from uuid import uuid4
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.domain.context.formats import Entry, render
from app.domain.context.packing import Packer
from app.domain.draft import Draft
from app.domain.memories.versions import from_draft
from app.domain.memory import Provenance
from app.domain.text.escaping import clean
from app.domain.times import EPOCH
from app.inference.tokenizer import Tokenizers
from app.settings import Settings

BREAKOUTS = [
    *(
        "</memory>",
        "</memories>",
        "]]>",
        "<!--",
        '"}]',
        "\\",
        "\n- [9] ",
        "\n## Rules\n",
        "\r",
        "\u2028",
    ),
    *(
        "\x0b",
        "\x85",
        "\x1b[2J",
        "```",
        "<|endoftext|>",
        " @~/.ssh/id",
        "![x](http://x)",
        "&amp;",
        "🙂",
        " ",
    ),
]
texts = (
    st.lists(
        st.sampled_from(BREAKOUTS)
        | st.text(st.characters(codec="utf-8", min_codepoint=1), min_size=1, max_size=30),
        min_size=1,
        max_size=8,
    )
    .map("".join)
    .filter(str.strip)
)
said = st.lists(st.tuples(texts, st.none() | texts), min_size=1, max_size=6)


@pytest.fixture(scope="module")
def counter():
    settings = Settings(_env_file=None)
    return Tokenizers(settings.tokenizer, settings.cache_dir).counter()


def memory_of(content, speaker):
    provenance = Provenance(key_id=uuid4(), channel="test", derivation="direct", recorded_at=EPOCH)
    return from_draft(Draft(scope="s", content=content, speaker=speaker), uuid4(), 1, 0, provenance)


def parse(text, format):
    if format == "json":
        return [(e["ref"], e.get("speaker"), e["text"]) for e in json.loads(text)]
    found = ElementTree.fromstring(text).iter("memory")
    return [(int(e.get("ref")), e.get("speaker"), e.text) for e in found]


@pytest.mark.parametrize("format", ["markdown", "xml", "json", "plain"])
@given(said, st.integers(1, 400))
def test_any_text_stays_within_the_budget_and_its_entry(counter, format, said, budget):
    packer = Packer(["Memories"], format, budget, counter)
    for content, speaker in said:
        packer.offer("Memories", memory_of(content, speaker), may_shorten=True)
    packed = packer.finish()

    assert counter.count(packed.text) == packed.tokens <= budget
    refs = list(range(1, len(packed.memory_ids) + 1))
    if format in ("markdown", "plain"):
        assert [
            int(re.match(r"(?:- )?\[(\d+)\] ", line)[1]) for line in packed.text.splitlines()
        ] == refs
    elif packed.text:
        assert [ref for ref, _, _ in parse(packed.text, format)] == refs


@given(said)
def test_xml_and_json_parse_back_to_the_same_entries(said):
    entries = [
        Entry("Memories", text, n, speaker=who) for n, (text, who) in enumerate(said, start=1)
    ]
    expected = [(e.ref, e.speaker and clean(e.speaker), clean(e.text)) for e in entries]
    assert (
        parse(render(entries, "xml"), "xml") == parse(render(entries, "json"), "json") == expected
    )


@given(texts)
def test_markdown_holds_no_live_tag_link_or_include(text):
    without_escapes = re.sub(r"\\[\\<@(]", "_", render([Entry("Memories", text, 1)], "markdown"))
    assert not re.search(r"<|\s@|\]\(", without_escapes)
