"""Random writes, edits, late arrivals and erasures, against a small model of the ledger."""

from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from uuid import uuid4

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.harness import ok

keys = st.sampled_from("ab")
years = st.integers(2020, 2024).map(lambda year: datetime(year, 1, 1, tzinfo=UTC))


@dataclass
class Version:
    id: str
    key: str
    content: str
    valid_from: datetime
    created_at: datetime


class Ledger(RuleBasedStateMachine):
    def __init__(self, api):
        super().__init__()
        self.api, self.scope, self.numbers = api, str(uuid4()), count()
        self.versions = []

    def held(self, as_of=None, known_at=None):
        """By key, the version that began last. On a tie, the later arrival."""
        found = {}
        for version in sorted(self.versions, key=lambda v: v.valid_from):
            if version.valid_from <= (as_of or version.valid_from) and version.created_at <= (
                known_at or version.created_at
            ):
                found[version.key] = version
        return found

    def note(self, memory):
        times = (datetime.fromisoformat(memory[name]) for name in ("valid_from", "created_at"))
        self.versions.append(Version(memory["id"], memory["key"], memory["content"], *times))

    def pick(self, data):
        return self.versions[data.draw(st.integers(0, len(self.versions) - 1))]

    def text(self):
        return f"Parcel {next(self.numbers)} arrived."

    @rule(key=keys, since=st.none() | years)
    def write(self, key, since):
        valid_from = since and since.isoformat()
        self.note(self.api.remember(self.text(), self.scope, key=key, valid_from=valid_from))

    @precondition(lambda self: self.versions)
    @rule(data=st.data())
    def edit(self, data):
        version = self.pick(data)
        response = self.api.edit(vars(version), content=self.text())
        assert response.status_code == (200 if self.held()[version.key] is version else 409)
        if response.is_success:
            self.note(response.json())

    @precondition(lambda self: len(self.versions) > 3)
    @rule(data=st.data())
    def erase(self, data):
        version = self.pick(data)
        erased = ok(self.api.erase(vars(version)))["erased"]
        assert erased == [v.id for v in self.versions if v.key == version.key]
        self.versions = [v for v in self.versions if v.key != version.key]

    @precondition(lambda self: self.versions)
    @rule(data=st.data(), as_of=st.none() | years)
    def look_back(self, data, as_of):
        known = self.pick(data) if data.draw(st.booleans()) else None
        times = {"as_of": as_of, "known_at": known and known.created_at}
        expected = sorted(version.content for version in self.held(**times).values())
        asked = {name: time.isoformat() for name, time in times.items() if time}
        assert sorted(self.api.listed(self.scope, **asked)) == expected
        assert sorted(self.api.recall("parcel", self.scope, **asked)) == expected

    @invariant()
    def one_head_for_each_key(self):
        assert sorted(self.api.listed(self.scope)) == sorted(
            v.content for v in self.held().values()
        )

    def teardown(self):
        assert ok(self.api.get("/v1/audit/verify", params={"scope": self.scope}))["valid"]


def test_the_ledger_agrees_with_its_model(keywords_only):
    api = keywords_only.new_tenant()
    run_state_machine_as_test(
        lambda: Ledger(api), settings=settings(max_examples=30, stateful_step_count=25)
    )
