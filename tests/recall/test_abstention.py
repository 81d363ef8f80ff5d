import pytest

from tests.harness import ok

NOTES = [
    "We use PostgreSQL for billing.",
    "Deploys go out on Tuesdays after the smoke tests pass.",
    "The cache is invalidated by a message on the orders topic.",
]


def abstained(api, query, **fields):
    answer = ok(api.ask(query, **fields))
    assert bool(answer["abstained"]) != bool(answer["results"])
    return answer["abstained"]


def test_another_subject_is_refused_unless_abstention_is_off(api):
    api.batch(NOTES)
    assert abstained(api, "pizza recipes") == abstained(api, "?!...") == "low_alignment"
    assert abstained(api, "Which database stores the invoices?") is None
    assert len(api.recall("pizza recipes", abstain=False)) == 3


def test_keywords_alone_abstain_too(keywords_only):
    api = keywords_only.new_tenant()
    api.batch(NOTES)
    assert abstained(api, "pizza recipes") == "no_candidates"
    api.batch([{"content": f"Parcel {n} came.", "type": "message"} for n in range(200)])
    assert (
        abstained(api, "Who sent the parcel with a violin and a wedding cake?") == "thin_evidence"
    )
    assert abstained(api, "When do deploys go out?") is None


def test_filters_that_leave_nothing(api):
    api.batch(NOTES)
    assert abstained(api, "billing", filters={"type": "task"}) == "no_candidates"


@pytest.mark.parametrize(
    ("rival", "expected"),
    [
        ({"content": "The dentist appointment is on Thursday."}, "ambiguous"),
        ({"content": "The dentist appointment is on Tuesday!", "namespace": "copy"}, None),
        ({"content": "The car needs new tyres."}, None),
    ],
)
def test_single_answer_refuses_a_near_tie_between_rivals(api, rival, expected):
    api.batch(["The dentist appointment is on Tuesday.", rival])
    question = "When is the dentist appointment?"
    assert abstained(api, question, single_answer=True) == expected
    assert abstained(api, question) is None
    assert len(api.recall(question, single_answer=True, abstain=False)) == 1
