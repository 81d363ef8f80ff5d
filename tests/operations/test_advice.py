from click.testing import CliRunner

from app.cli import main
from app.settings import DEFAULT_EMBEDDING_MODEL, MULTILINGUAL_EMBEDDING_MODEL
from tests.samples import IN_GERMAN

FIX = f"Set RECOLLECT_EMBEDDING_MODEL to {MULTILINGUAL_EMBEDDING_MODEL}."


def test_a_scope_in_another_language_is_told_of_the_multilingual_model(service, api, monkeypatch):
    api.batch([*IN_GERMAN, *(f"The parcel {n} was sent to them." for n in range(12))], "mixed")
    api.batch(IN_GERMAN)
    [advice] = api.stats()["advice"]
    assert advice.endswith(FIX)
    assert api.stats("mixed")["advice"] == api.stats("empty")["advice"] == []
    monkeypatch.setattr(service.runtime.models.embedder, "multilingual", True)
    assert api.stats()["advice"] == []


def test_keywords_alone_are_told_what_they_lack(keywords_only):
    api = keywords_only.new_tenant()
    [advice] = api.stats()["advice"]
    assert "wording only" in advice
    assert DEFAULT_EMBEDDING_MODEL in advice
    api.batch(IN_GERMAN)
    assert api.stats()["advice"][0].endswith(FIX)


def test_doctor_advises_without_naming_or_quoting_a_scope(lone_service, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lone_service.new_tenant().batch(IN_GERMAN, "heidi")

    def doctor(**more):
        env = {"RECOLLECT_DATABASE_URL": lone_service.database_url, **more}
        env["RECOLLECT_DATA_DIR"] = str(tmp_path)
        result = CliRunner().invoke(main, ["doctor"], env=env, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        assert not any(text in result.output for text in ["heidi", *IN_GERMAN])
        return result.stdout.splitlines()[-1]

    note = doctor()
    assert note.startswith("note  Many memories are not in English")
    assert note.endswith(FIX)
    assert "no entailment model checks changes" in doctor(RECOLLECT_EMBEDDING_MODEL="none")
