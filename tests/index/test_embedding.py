from app.jobs.worker import working
from app.services.index.reindex import take_step
from app.services.operations.due_tasks import queue_turns
from tests.harness import eventually, ok, running
from tests.stand_ins import embedding_endpoint

FACTS = ["I am allergic to peanuts.", "My car is red.", "Rain is due."]


def caught_up(api):
    return eventually(lambda: api.stats()["pending_index"] == 0)


def test_writes_wait_for_a_worker_and_the_queue_holds_only_ids(own_database):
    with running(own_database, worker=False) as service:
        api = service.new_tenant()
        for fact in FACTS:
            api.batch([fact], index="background")
        api.remember("Tea is ready.")
        assert api.stats()["pending_index"] == 3
        assert api.recall("peanuts", abstain=True)[0] == FACTS[0]
        queue_turns(service.runtime)
        [(arguments,)] = service.sql("SELECT args FROM procrastinate_jobs")
        assert set(arguments) == {"tenant_id", "subject"}
        with working(service.runtime):
            caught_up(api)
        assert api.recall("What should I not eat?")[0] == FACTS[0]


def test_a_job_that_a_killed_worker_held_is_done_again(own_database):
    with running(own_database, worker=False) as service:
        api = service.new_tenant()
        api.batch(FACTS, index="background")
        queue_turns(service.runtime)
        service.sql("INSERT INTO procrastinate_workers (last_heartbeat) VALUES ('2020-01-01')")
        service.sql("UPDATE procrastinate_jobs SET status = 'doing', worker_id = 1")
        with working(service.runtime):
            assert caught_up(api)


def test_a_memory_erased_while_it_is_embedded_stays_erased(own_database, monkeypatch):
    with running(own_database, worker=False) as service:
        api, embedder = service.new_tenant(), service.runtime.models.embedder
        doomed, *_ = api.batch(FACTS, index="background")
        embed = embedder.embed_memories

        def erase_meanwhile(texts):
            ok(api.erase(doomed["memory"]))
            return embed(texts)

        monkeypatch.setattr(embedder, "embed_memories", erase_meanwhile)
        take_step(service.runtime, api.tenant_id, 1)
        assert service.sql("SELECT seq FROM vectors ORDER BY 1") == [(1,), (2,)]
        monkeypatch.undo()
        take_step(service.runtime, api.tenant_id, 1)
        assert (0,) not in service.sql("SELECT seq FROM statements")
        assert api.stats()["pending_index"] == 0


def test_a_scope_keeps_its_model_until_the_new_one_has_caught_up(own_database):
    with running(own_database, worker=False) as service:
        api = service.new_tenant()
        api.batch(FACTS)
        old_model = api.stats()["embedding_model"]

    with (
        embedding_endpoint() as endpoint,
        running(own_database, False, embedding_url=endpoint.url, embedding_model="e") as service,
    ):
        api = service.operator.with_key(api.key)
        eventually(service.runtime.models.heads.for_model)
        api.remember("My sister plays the cello.")
        assert (api.stats()["pending_index"], api.stats()["embedding_model"]) == (3, old_model)
        assert api.recall("What should I not eat?")[0] == FACTS[0]
        assert api.recall("Who is a musician?")[0] == "My sister plays the cello."

        with working(service.runtime):
            caught_up(api)
        assert api.recall("automobile")[0] == FACTS[1]
        for table in ("vectors", "vector_codes"):
            assert service.sql(f"SELECT DISTINCT model FROM {table}") == [("e@endpoint-100",)]


def test_memories_stored_with_no_model_are_embedded_once_there_is_one(own_database):
    with running(own_database, embedding_model="none") as service:
        api = service.new_tenant()
        api.batch(FACTS, index="background")
        assert api.stats()["pending_index"] == 0
    with running(own_database) as service:
        api = service.operator.with_key(api.key)
        caught_up(api)
        assert api.recall("What should I not eat?")[0] == FACTS[0]
