from hypothesis import given
from hypothesis import strategies as st

from app.domain.lifecycle.summary import extract_summary, keeps_essentials
from app.inference.small_talk_data import load_small_talk

substance = load_small_talk().substance
words = st.sampled_from("Ana Ben the likes owes not never 5 -5 twelve tea Thanks! . .".split())  # noqa: SIM905
texts = st.lists(words, min_size=1, max_size=12).map(" ".join)


@given(st.lists(texts, min_size=2, max_size=5))
def test_an_extract_has_only_its_texts_sentences_and_loses_nothing_essential(texts):
    summary = extract_summary(texts, substance)
    assert set(summary.split()) <= set(" ".join(texts).split())
    assert keeps_essentials(summary, texts)


def test_a_summary_does_not_take_one_persons_sentence_for_anothers():
    texts = [
        "Ana joined. She is vegan.",
        "Ana likes tea.",
        "Mia joined. She is vegan.",
        "Mia likes tea.",
    ]
    assert extract_summary(texts, substance).splitlines() == texts
