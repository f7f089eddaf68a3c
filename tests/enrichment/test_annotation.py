from pathlib import Path

import pytest

from tests.erasure.remains import remains
from tests.support.archive import command, ingest, prose, put, records, rows
from tests.web.site import Site
from textspur.enrichment import entities
from textspur.enrichment.annotation import enrich, waiting
from textspur.outcome import TextspurError
from textspur.settings import Deep
from textspur.workspace import Workspace

VISIT = "Last year Marie Curie gave a wonderful talk at Stanford University before flying to Paris."
FLOOD = "Die schlimme Flut hat in Dresden viele Häuser zerstört, wie Erika Mustermann berichtet."
NAMES = "SELECT kind, name, sum(mentions) FROM fact_entity JOIN dim_entity USING (entity_key)"


@pytest.fixture
def load(share, models, choose):
    choose(models)
    put(share / "physics/visit.txt", f"{prose(1, 12)} {VISIT} {prose(2, 12)}")
    put(share / "history/flood.txt", FLOOD)
    return lambda: ingest(share, "--pattern", "{course}/*", "--no-screen")


def run():
    with Workspace() as workspace:
        return enrich(workspace, waiting(workspace))


def names():
    return {name: (kind, count) for kind, name, count in rows(f"{NAMES} GROUP BY kind, name")}


def test_rows_follow_the_chunks_and_go_with_an_erasure(any_warehouse, load, models, choose, home):
    load()
    assert not records("search", "named_place:Dresden")
    assert (run(), run()) == (2, 0)
    found = names()
    assert found["Marie Curie"] == ("person", 1) and found["Dresden"] == ("place", 1)
    assert found["Stanford University"] == ("organisation", 1)
    scores = "SELECT text, sentiment FROM fact_chunk JOIN fact_sentiment USING (document_key, chunk_index)"
    assert dict(rows(scores))[FLOOD] < 0 < max(dict(rows(scores)).values())
    (hit,) = records("search", "named_place:Dresden")
    assert hit["snippet"][slice(*hit["marks"][0])] == "Dresden" and not hit["field"]

    choose(models, "[chunks]\nsize = 300")
    load()
    assert not names() and not rows(scores)
    assert run() == 2
    assert names()["Marie Curie"] == ("person", 1)
    assert len(rows(scores)) == len(rows("SELECT text FROM fact_chunk")) > 5

    assert len(records("search", "--named-person", "Erika Mustermann", "*")) == 1
    assert "dim_entity" in remains(home, "mustermann")
    command("forget", "history/flood.txt", "--yes")
    assert not remains(home, "mustermann") and "Paris" in names()


def test_a_missing_model_costs_only_the_entities(load, models, choose, tmp_path):
    load()
    choose({"de": tmp_path, "en": tmp_path})
    with pytest.raises(TextspurError, match="no spaCy pipeline"):
        run()
    assert rows("SELECT count(DISTINCT document_key) FROM fact_sentiment") == [(2,)]
    choose(models)
    assert run() == 2 and "Dresden" in names()
    choose({})
    assert run() == 2 and not names()


def test_a_default_model_that_is_installed_is_not_downloaded(models, monkeypatch):
    monkeypatch.syspath_prepend(Path(models["de"]).parents[1])
    monkeypatch.delattr(entities, "model_folder")
    (found,) = entities.entities_in([FLOOD], Deep().entity_models["de"])
    assert ("place", "Dresden") in found


def test_an_erasure_during_the_work_leaves_nothing(load, monkeypatch, home):
    def interrupted(texts, model):
        if FLOOD in texts:
            command("forget", "history/flood.txt", "--yes")
        return find(texts, model)

    load()
    find = entities.entities_in
    monkeypatch.setattr(entities, "entities_in", interrupted)
    run()
    assert "Paris" in names() and not remains(home, "mustermann")


def test_facets_hold_only_what_the_viewer_may_see(load):
    def answer(client, **query):
        return client.get("/api/search", params=query).json()

    load()
    run()
    with Workspace() as workspace:
        site = Site(workspace)
        ada, eva = site.client("ada", role="admin"), site.client("eva", courses=["physics"])
        assert answer(ada, q="*")["facets"]["named_place"] == {"Dresden": 1, "Paris": 1}
        assert answer(eva, q="*")["facets"]["named_place"] == {"Paris": 1}
        assert [answer(one, named_place="Dresden")["total"] for one in (ada, eva)] == [1, 0]
        suggested = (one.get("/search/suggestions?q=named_place:dre").json() for one in (ada, eva))
        assert list(suggested) == [["named_place:dresden"], []]
        assert "<mark>Marie Curie</mark>" in eva.get("/search?named_person=Marie Curie").text
        (hit,) = answer(eva, q="*")["hits"]
        assert "/search?named_place=Paris" in eva.get(f"/submissions/{hit['submission_key']}").text
