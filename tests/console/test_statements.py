"""Statements in the console, in Chromium."""

from playwright.sync_api import expect

from tests.samples import A_MOVE, AN_ALLERGY, IN_GERMAN


def test_statements_are_shown_with_their_history_corrected_and_restored(console, api):
    leeds, *_ = api.tell(*A_MOVE, AN_ALLERGY)
    console.open("statements")
    expect(console.main.locator("h2")).to_have_text(["Constraints", "Location"])
    history = console.card("Location").get_by_role("list", name="What it replaced")
    expect(history).to_contain_text("I live in Leeds.")
    expect(history).to_contain_text("replaced on 10 Jun 2025")

    constraints = console.card("Constraints")
    for label, state in [("No longer true", "outdated"), ("Not about me", "dismissed")]:
        for press, then, now in [(label, "Undo", state), ("Undo", label, "current")]:
            console.press(press, constraints)
            expect(constraints.get_by_role("button", name=then)).to_be_visible()
            [one] = api.items("/v1/statements", scope="ana", topic="allergy", include_outdated=True)
            assert one["state"] == now

    console.follow("Source", history)
    console.page.wait_for_url(f"**id={leeds['id']}")
    console.open("statements")
    console.press("Still true", history)
    expect(history).to_have_count(0)


def test_a_statement_made_of_markup_is_text_and_fits_a_phone(console, api):
    text, speaker = "I am allergic to <b>peanuts</b>.", "<img src=x>" + "x" * 100
    api.remember(text, speaker=speaker)
    api.tell(*A_MOVE)
    console.page.set_viewport_size({"width": 390, "height": 800})
    console.open("statements")
    expect(console.main).to_contain_text(text)
    expect(console.main).to_contain_text(speaker)
    expect(console.main.locator("img, b")).to_have_count(0)
    assert not console.overflows()


def test_recall_and_the_graph_mark_what_is_outdated(console, api):
    _, bristol = api.tell(*A_MOVE)
    console.open("recall", q="Do I live in Leeds?")
    result = console.card("Results").get_by_role("listitem").filter(has_text="Replaced by")
    expect(result.locator(".badge.warn")).to_have_text("outdated")
    console.follow("I moved to Bristol.", result)
    console.page.wait_for_url(f"**id={bristol['id']}")

    console.open("graph")
    relations = console.card("Relations").get_by_role("listitem")
    expect(relations.filter(has_text="outdated")).to_contain_text("Leeds")
    expect(console.main.locator("line.outdated")).to_have_count(1)


def test_the_overview_gives_advice(console, api):
    api.batch(IN_GERMAN)
    console.open("overview")
    expect(console.main.locator(".notice")).to_contain_text("Set RECOLLECT_EMBEDDING_MODEL to")
