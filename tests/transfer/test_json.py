import json

import pytest

from app.domain.errors import Invalid
from app.formats.reading import Exported
from tests.transfer.files import contents, jsonl, outline, results

A, B = {"content": "a", "tags": ["x"]}, {"content": "b"}
LONG = {"content": 'He said "]}\\" ' * 20_000, "metadata": {"list": [{"content": "inner"}]}}


@pytest.mark.parametrize(
    "text",
    [
        jsonl(A, B),
        jsonl(A) + "\n\n\ufeff" + jsonl(B),
        json.dumps(A) + json.dumps(B),
        json.dumps(A, indent=2) + "\n" + json.dumps(B, indent=2),
        json.dumps([A, B]),
        json.dumps([A, B], indent=4),
        json.dumps(["a", "b"]),
        jsonl([A], [B]),
        json.dumps({"count": 2, "next": None, "results": [A, B]}, indent=1),
        jsonl({"items": [A], "next_cursor": "c"}, {"items": [B], "next_cursor": None}),
    ],
)
@pytest.mark.parametrize("format", [None, "json", "jsonl"])
def test_layouts(text, format):
    assert contents(text, format=format) == ["a", "b"]


def test_a_page_may_be_longer_than_a_record():
    page = json.dumps({"user_id": "ana", "results": [A] * 50})
    assert [item.owner for item in results(page, max_record_bytes=100)] == ["ana"] * 50


def test_a_record_with_a_list_is_not_a_page():
    assert contents(jsonl({"content": "a", "items": [B]})) == ["a"]


@pytest.mark.parametrize(
    "line",
    [
        *('{"content": "secret', '{"content":', '{"content": "secret",}', "// secret", "[1, 2]"),
        *("{'content': 'secret'}", "7", '{"secret": 1}', '{"n": ' + "9" * 5000 + "}"),
        '{"content": ' + "[" * 5000,
        json.dumps(LONG),
    ],
    ids=lambda line: line[:24],
)
def test_a_bad_line_does_not_stop_the_rest(line):
    text = f"{jsonl(A)}\n{line}\n{jsonl(B)}"
    assert outline(text) == [(1, "a"), (3, None), (4, "b")]
    assert "secret" not in results(text)[1].reason


def test_a_bad_first_line_does_not_hide_the_format():
    assert outline("oops\n" + jsonl(A, B)) == [(1, None), (2, "a"), (3, "b")]
    assert outline("// saved today\n" + jsonl([A])) == [(1, None), (1, "a")]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_long_record_in_a_list_is_stepped_over(indent):
    text = json.dumps([A, LONG, B], indent=indent)
    assert outline(text) == [(1, "a"), (2, None), (3, "b")]
    assert "longer than 65,536 bytes" in results(text)[1].reason


def test_a_missing_brace_costs_one_record_of_an_indented_list():
    assert outline(json.dumps([A, B], indent=2).replace("},", ",")) == [(1, None), (2, "b")]


@pytest.mark.parametrize("start", ["", '{"results": '])
@pytest.mark.parametrize("end", ["", ",", ', {"content": "b', ', {"pinned": tr'])
def test_truncated_json_gives_what_came_before(start, end):
    item, bad = results(f"{start}[{json.dumps(A)}{end}")
    assert item.fields == A
    assert "cut short" in bad.reason


def test_a_value_may_straddle_two_reads():
    record = json.dumps({"content": "😀", "pinned": False, "importance": 1.5e-07})
    for padding in range(65_536 - 75, 65_536):
        text = f'{{"x": "{"x" * (padding - 8)}", {record[1:]}'
        assert outline(text, max_record_bytes=2**20) == [(1, "😀")]


def test_our_own_export_comes_as_it_is():
    records = [{"format": "recollect", "version": 1, "items": []}, {"kind": "memory", "id": "1"}]
    expected = [Exported(line, None, record) for line, record in enumerate(records, 1)]
    assert results(jsonl(*records)) == results(jsonl(*records), format="recollect") == expected


@pytest.mark.parametrize(
    ("text", "format"),
    [
        *((jsonl(A), f) for f in ("recollect", "mem0", "mcp", "chatgpt", "emms", "csv", "text")),
        ("content,tags\na,b\n", "json"),
    ],
)
def test_a_wrong_format_is_refused(text, format):
    with pytest.raises(Invalid, match=f"format: the file looks like (json|csv), not {format}"):
        results(text, format=format)
