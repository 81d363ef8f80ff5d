import json
import operator

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.domain.memories.filters import FIELDS
from app.domain.memories.view import MemoryView
from tests.harness import ok, refused
from tests.samples import EVERY_FIELD

VALUES = [9, 10, 10.5, "9", "10", "apple pie", True, ["apple", 10], {"deep": 10}, None]
MISSING = object()


@pytest.fixture(scope="module")
def shelf(service):
    """Item n has VALUES[n] as `metadata.v`, and the last has none."""
    api = service.new_tenant()
    items = [{"content": f"Item {n}", "metadata": {"v": v}} for n, v in enumerate(VALUES)]
    api.batch([*items, f"Item {len(VALUES)}"])
    return api


def found(api, filters):
    return sorted(int(item.split()[1]) for item in api.listed(filters=json.dumps(filters)))


def test_every_stored_field_can_be_filtered_on(api):
    assert {name.partition(".")[0] for name in FIELDS} == {
        name for name, field in MemoryView.model_fields.items() if not field.exclude
    } - {"tier", "strength"}
    api.remember("Something else.")
    memory = ok(api.post("/v1/memories", json=EVERY_FIELD))["memory"]
    for field in FIELDS:
        outer, _, inner = field.partition(".")
        value = memory[outer][inner] if inner else memory[outer]
        for test, expected in (("eq", True), ("ne", False)):
            filters = {field: {test: value}}
            assert (memory["content"] in api.listed(filters=json.dumps(filters))) == expected, field
            recalled = api.recall("invoices", filters=filters, reinforce=False)
            assert (memory["content"] in recalled) == expected, field


@pytest.mark.parametrize(
    ("filters", "matches"),
    [
        ({"tags": "money"}, True),
        ({"tags": {"in": ["x", "money"]}}, True),
        ({"tags": {"contains": "mon"}}, False),
        ({"tags": {"nin": ["money"]}}, False),
        ({"content": {"contains": "in Postgres"}}, True),
        ({"content": {"contains": "%"}}, False),
        ({"importance": {"gt": 0.8, "lt": 0.9}}, True),
        ({"occurred_at": {"gte": "2024-03-01", "lt": 1709337600}}, True),
        ({"type": {"in": []}}, False),
        ({"valid_to": {"lt": "2999-01-01"}}, False),
        ({"not": {"valid_to": {"lt": "2999-01-01"}}}, True),
        ({"metadata.nested.ok": True, "type": "task"}, False),
        ({"or": [{"metadata.nested.ok": True}, {"type": "task"}]}, True),
        ({"evidence": {"contains": "minutes.txt"}}, True),
        ({"metadata.a'b\"c}": {"exists": False}}, True),
    ],
    ids=str,
)
def test_operators(api, filters, matches):
    ok(api.post("/v1/memories", json=EVERY_FIELD))
    assert bool(api.listed(filters=json.dumps(filters))) == matches


def test_numbers_compare_as_numbers(shelf):
    assert found(shelf, {"metadata.v": {"gte": 10}}) == [1, 2]
    assert found(shelf, {"metadata.v.deep": 10}) == [8]


def test_filters_apply_before_the_limit(api):
    api.batch([f"Budget meeting number {n}" for n in range(130)])
    api.remember("We bought a kettle.", type="decision")
    only_decisions = {"type": "decision"}
    assert api.recall("budget meeting", limit=1, filters=only_decisions) == ["We bought a kettle."]


@pytest.mark.parametrize(
    ("filters", "cause"),
    [
        ({"colour": "red"}, "filters.colour: unknown field"),
        ({"type": {"like": "f%"}}, "unknown operator `like`"),
        ({"importance": {"gte": "high"}}, "needs a number"),
        ({"importance": 10**400}, "needs a number"),
        ({"id": 5}, "needs an id"),
        ({"tags": {"gt": "a"}}, "applies only to"),
        ({"type": {"in": "fact"}}, "needs a list"),
        ({"or": {}}, "must be a list"),
        ({"strength": 1}, "computed on read"),
        ({f"metadata.k{n}": 1 for n in range(101)}, "more than 100"),
        (json.loads('{"not":' * 9 + '{"key":"k"}' + "}" * 9), "deeper than 8"),
    ],
)
def test_a_bad_filter_names_its_cause(api, filters, cause):
    assert cause in refused(api.ask("anything", filters=filters), 422)


def kind(value):
    return float if type(value) is int else type(value)


def passes(value, filters):
    """The documented rules, for one value of `metadata.v`."""
    [(name, test)] = filters.items()
    if name == "not":
        return not passes(value, test)
    if name in ("and", "or"):
        return (all if name == "and" else any)(passes(value, member) for member in test)
    [(op, operand)] = test.items()
    if op == "exists":
        return (value not in (None, MISSING)) == operand
    if op in ("eq", "ne", "in", "nin"):
        options = operand if op in ("in", "nin") else [operand]
        return any(kind(value) == kind(o) and value == o for o in options) == (op in ("eq", "in"))
    if op == "contains":
        if isinstance(value, list):
            return any(kind(item) == kind(operand) and item == operand for item in value)
        return kind(value) is kind(operand) is str and operand in value
    compare = getattr(operator, op.replace("te", "e"))
    return kind(value) == kind(operand) and compare(value, operand)


operands = st.sampled_from([9, 10, 10.0, 11, "10", "apple", "b"])
conditions = st.one_of(
    st.tuples(st.sampled_from(["eq", "ne", "gt", "gte", "lt", "lte", "contains"]), operands),
    st.tuples(st.sampled_from(["in", "nin"]), st.lists(operands | st.just(True), max_size=3)),
    st.tuples(st.just("exists"), st.booleans()),
).map(lambda test: {"metadata.v": dict([test])})
trees = st.recursive(
    conditions,
    lambda inner: (
        st.fixed_dictionaries({"not": inner})
        | st.dictionaries(
            st.sampled_from(["and", "or"]),
            st.lists(inner, min_size=1, max_size=3),
            min_size=1,
            max_size=1,
        )
    ),
    max_leaves=5,
)


@settings(max_examples=150)
@given(filters=trees)
def test_filters_agree_with_the_documented_rules(shelf, filters):
    expected = [n for n, value in enumerate([*VALUES, MISSING]) if passes(value, filters)]
    assert found(shelf, filters) == expected
