from tests.harness import ok, refused

INDEX_TABLES = ("memories", "usage", "vectors", "vector_codes", "outlines", "postings")


def test_erasing_a_version_erases_its_chain_from_every_table(service, api):
    api.remember("I swim at the lido.")
    before = service.rows_of(api)
    first = api.remember("I swim with Quillfeather. " * 40, key="partner", tags=["marsh"])
    ok(api.edit(first, tags=["heath"]))
    api.remember("I swim with Thistledown.", key="partner")
    second = api.remember("I swim with Thistledown.", key="partner")

    answer = ok(api.erase(first))

    assert (answer["erased"], answer["residue"]) == ([first["id"], second["id"]], 0)
    after = service.rows_of(api)
    for table in INDEX_TABLES:
        assert (after[table], answer["checked"][table]) == (before[table], 0)
    assert api.recall("swim") == ["I swim at the lido."]
    assert api.stats()["memories"] == 1
    refused(api.get(f"/v1/memories/{second['id']}"), 404)
    refused(api.erase(first), 404)


def test_the_check_reports_residue_that_erasure_missed(service, api):
    memory = api.remember("Quillfeather swims.")
    service.sql("UPDATE memories SET term_hashes = '{}' WHERE id = %s", memory["id"])
    answer = ok(api.erase(memory))
    assert answer["residue"] == answer["checked"]["postings"] == 2
