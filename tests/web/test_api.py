import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.erasure.remains import remains
from tests.support.archive import command, ingest, pdf, prose, put, rows, snapshot, zipped
from tests.web.site import Site
from textspur.workspace import Workspace

COPIED = prose("copied", 12)
SOURCE, COPY = f"{prose('source')} {COPIED}", f"{prose('copy')} {COPIED}"


@pytest.fixture
def settings(share, configure):
    configure(f'[collections.share]\nsource = "{share}"\n[limits]\nmegabytes = 1')


@pytest.fixture
def bot(settings, site):
    return site.api_client("bot", role="admin")


def post(client, content=None, name="essay.txt", to="/api/documents", status=None, **fields):
    fields = {"collection": "essays"} | fields
    if content is None:
        response = client.post(to, json=fields)
    else:
        fields = {k: json.dumps(v) if k == "extras" else v for k, v in fields.items()}
        response = client.post(to, data=fields, files={"file": (name, content)})
    assert response.status_code in ([status] if status else [200, 201]), response.text
    return response.json()


def add(client, content=None, **fields):
    (document,) = post(client, content, **fields)["documents"]
    return document


def test_add_get_search_and_findings(any_warehouse, bot):
    source = add(bot, pdf(SOURCE, title="On Anchors"), name="a.pdf", submitted="2020-01-31")
    copy = add(bot, COPY, status=201, id="7", submitter="1002", extras={"tutor": "Wombat"})
    assert (copy["effect"], copy["screening"], copy["id"]) == ("added", "screened", "7")
    assert copy["share"] > 0.2
    assert copy["submitted"] > "2026"
    whole = bot.get(f"/api/documents/{source['key']}?text=true").json()
    assert (whole["title"], whole["share"], whole["text"][:20]) == ("On Anchors", 0, SOURCE[:20])
    assert bot.get("/api/documents?id=7").json()["documents"][0]["key"] == copy["key"]
    assert bot.get("/api/search?q=wombat").json()["hits"][0]["submission_key"] == copy["key"]
    (listed,) = bot.get("/api/findings").json()["findings"]
    assert (listed["key"], listed["source_key"]) == (copy["key"], source["key"])
    (match,) = bot.get(f"/api/documents/{copy['key']}/findings").json()["findings"]
    assert match["source_path"] == "a.pdf"
    assert COPIED[50:200] in match["passages"][0]["text"]


def test_the_same_id_merges_or_replaces(bot):
    first = add(bot, SOURCE, id="7", course="Logic", extras={"a": 1, "b": 2})
    merged = add(bot, id="7", status=200, submitter="1001", extras={"b": None, "c": 3})
    assert (merged["key"], merged["course"]) == (first["key"], "Logic")
    assert (merged["extras"], merged["submitters"][0]["id"]) == ({"a": 1, "c": 3}, "1001")
    second = add(bot, COPY, name="final.txt", id="7")
    assert (second["effect"], second["version"], second["share"]) == ("new_version", 2, 0)
    assert (second["course"], second["extras"]) == ("Logic", merged["extras"])
    replaced = add(bot, COPY, id="7", mode="replace", extras={"d": 4})
    assert (replaced["key"], replaced["course"]) == (second["key"], None)
    assert (replaced["extras"], replaced["submitted"]) == ({"d": 4}, second["submitted"])


def test_a_name_makes_no_version_and_a_repeated_request_no_twin(bot):
    sent = [(SOURCE, "1001"), (COPY, "1002"), (SOURCE, "1003"), (SOURCE, ""), (COPY, "")]
    added = [add(bot, content, submitter=who) for content, who in sent]
    assert [(one["effect"], one["version"]) for one in added] == [("added", 1)] * 5
    assert add(bot, SOURCE, submitter="1001", status=200)["key"] == added[0]["key"]


def test_old_work_that_is_added_late_is_still_the_source(bot):
    copy = add(bot, COPY, semester="WS2022", submitted="2023-02-01")
    assert add(bot, SOURCE, semester="WS2019")["share"] == 0
    assert bot.get(f"/api/documents/{copy['key']}").json()["share"] > 0.2


def test_a_zip_is_read_like_a_folder_and_never_stored(bot, home):
    inner = zipped({"hidden.txt": "zqxjwombat"})
    members = {
        "Erika Muster_11_assignsubmission_file_/essay.txt": SOURCE,
        "Max Muster_12_assignsubmission_file_/essay.txt": COPY,
        "__MACOSX/._essay.txt": "x",
        "misnamed.dat": inner,
    }
    found = post(bot, zipped(members), name="class.zip")["documents"]
    assert [one["status"] for one in found] == ["ok", "ok", "refused", "skipped"]
    assert [one["submitters"][0]["name"] for one in found[:2]] == ["Erika Muster", "Max Muster"]
    assert all(one["share"] > 0.2 for one in found[:2])
    kept = [path.read_text() for path in home.glob("storage/originals/*/*")]
    assert sorted(kept) == sorted([SOURCE, COPY])
    assert not list(home.glob("storage/runs/*/*"))


def test_a_night_keeps_what_the_api_has_set(bot, share):
    put(share / "WS2021/a.txt", SOURCE)
    given = {"collection": "share", "id": "7", "course": "Logic", "extras": {"a": 1}}
    assert add(bot, path="WS2021/a.txt", **given)["semester"] == "WS 2021/22"
    uploaded = add(bot, SOURCE, collection="share", name="WS2021/a.txt")
    before = snapshot()
    assert ingest()["unchanged"] == 1
    assert snapshot() == before
    put(share / "WS2021/a.txt", COPY)
    put(share / "twin.txt", SOURCE)
    assert ingest("--again")["moved"] == 0
    (latest,) = bot.get("/api/documents?id=7").json()["documents"]
    assert (latest["version"], latest["course"], latest["extras"]) == (2, "Logic", {"a": 1})
    assert bot.get(f"/api/documents/{uploaded['key']}").json()["is_current"]
    assert post(bot, COPY, status=409, **given)["error"] == "id_taken"


def test_a_path_stays_in_the_collection_that_it_was_added_to(any_warehouse, bot, share):
    path = put(share / "a.txt", SOURCE)
    first = add(bot, path=str(path), id="7")
    assert ingest()["unchanged"] == 1
    assert add(bot, id="7", course="Logic")["key"] == first["key"]
    path = path.rename(share / "moved.txt")
    assert ingest()["moved"] == 1
    put(path, COPY)
    ingest()
    (only,) = bot.get("/api/documents").json()["documents"]
    assert (only["collection"], only["version"], only["share"]) == ("essays", 2, 0)
    assert post(bot, path=str(path), collection="share", status=409)["error"] == "other_collection"


def test_uploads_follow_the_settings(bot, configure):
    first = add(bot, SOURCE, id="7", course="Logic", extras={"a": 1})
    chunks = rows("SELECT COUNT(*) FROM fact_chunk")
    configure("[chunks]\nsize = 300")
    assert [ingest()["loaded"], ingest()["loaded"]] == [1, 0]
    assert rows("SELECT COUNT(*) FROM fact_chunk") > chunks
    now = bot.get(f"/api/documents/{first['key']}").json()
    assert all(now[name] == first[name] for name in ("id", "course", "extras", "submitted"))


def test_a_path_cannot_leave_its_source(bot, share, site):
    secret = put(share.parent / "share-private/secret.txt", SOURCE)
    put(share / "a.txt", COPY)
    (share / "link.txt").symlink_to(secret)
    (share / "folder").symlink_to(secret.parent)
    for path, cause in {
        "../share-private/secret.txt": "outside_sources",
        f"{share}/../share-private/secret.txt": "outside_sources",
        str(secret): "outside_sources",
        f"file://{secret}": "no_url",
        "link.txt": "link",
        "folder/secret.txt": "link",
        "missing.txt": "no_file",
        str(share): "no_file",
    }.items():
        for to in ("/api/documents", "/api/check"):
            assert bot.post(to, json={"collection": "share", "path": path}).json()["error"] == cause
    eva = site.api_client("eva", collections=["essays"])
    post(eva, path=str(share / "a.txt"), status=403)
    assert add(bot, path=str(share / "a.txt"))["collection"] == "essays"


def test_a_path_cannot_leave_its_s3_prefix(s3, configure):
    import fsspec

    bucket = s3.new_bucket()
    for key in ("theses/a.txt", "theses-private/b.txt"):
        fsspec.filesystem("s3").pipe_file(f"{bucket}/{key}", SOURCE.encode())
    configure(f'[collections.essays]\nsource = "{bucket}/theses"')
    with Workspace() as workspace:
        bot = Site(workspace).api_client("bot", role="admin")
        for path in (f"{bucket}/theses-private/b.txt", "../theses-private/b.txt"):
            assert post(bot, path=path, status=403)["error"] == "outside_sources"
        assert add(bot, path="a.txt")["status"] == "ok"


def test_an_examiner_adds_only_to_what_is_granted(bot, site):
    add(bot, SOURCE, id="7", course="Algebra")
    eva = site.api_client("eva", collections=["own"], courses=["Logic"])
    for fields in ({}, {"course": "Algebra"}, {"course": "Logic", "collection": "new"}):
        assert post(eva, COPY, status=403, **fields)["error"] == "not_granted"
    for fields in ({"kind": "templates"}, {"revive": "true"}):
        assert post(eva, COPY, status=403, collection="own", **fields)["error"] == "admins_only"
    assert post(eva, id="7", course="Logic", status=409)["error"] == "id_taken"
    post(site.api_client("erik"), COPY, to="/api/check", status=403)
    assert add(eva, COPY, course="logic")["effect"] == "added"
    assert add(eva, prose("own"), collection="own")["effect"] == "added"
    assert len(eva.get("/api/documents").json()["documents"]) == 2


def test_of_a_source_elsewhere_only_the_passage_shows(bot, site, home):
    about = {"title": "Wombats of the northern valley", "author": "Erika Wombat"}
    hidden = {"collection": "wombats", "submitter_name": "Erika Wombat", "semester": "WS2019"}
    source = add(bot, pdf(SOURCE, **about), name="wombat.pdf", **hidden)
    eva, copy = site.api_client("eva", collections=["essays"]), pdf(COPY + " zqxjmark", **about)
    assert add(bot, copy, to="/api/check")["findings"][0]["traces"]
    checked = add(eva, copy, to="/api/check")
    assert remains(home, "zqxjmark") == set()
    key = add(eva, copy)["key"]
    listed = eva.get("/api/findings").json()
    for answer in (checked, eva.get(f"/api/documents/{key}/findings").json(), listed):
        (finding,) = answer["findings"]
        assert (finding["is_restricted"], finding["traces"]) == (True, [])
        assert "wombat" not in str(answer).lower()
        assert source["key"] not in str(answer)
    assert COPIED[50:80] in " ".join(checked["findings"][0]["passages"][0]["source_text"].split())
    for path in ("", "/findings"):
        assert eva.get(f"/api/documents/{source['key']}{path}").status_code == 404


def test_an_examiners_date_orders_only_the_work_that_is_granted(bot, site):
    def findings():
        found = bot.get("/api/findings").json()["findings"]
        return {(one["id"], one["source_path"], one["direction"]) for one in found}

    add(bot, SOURCE, id="other", name="other.txt", course="Algebra", submitted="2024-01-10")
    add(bot, prose("own"), id="own", name="own.txt", course="Logic", submitted="2024-01-10")
    eva, text = site.api_client("eva", courses=["Logic"]), f"{COPY} {prose('own')}"
    old = {"id": "old", "name": "old.txt", "course": "Logic"}
    expected = {("own", "old.txt", "source_earlier"), ("old", "other.txt", "unknown")}
    add(eva, text, submitted="2019-05-01", **old)
    assert findings() == expected
    add(eva, id="old", course="Logic", submitted="2015-05-01")
    assert findings() == expected
    refused = post(eva, id="own", course="Logic", submitted="2001-01-01", status=403)
    assert refused["error"] == "not_own_date"
    add(bot, text, submitted="2019-05-01", mode="replace", **old)
    assert findings() == {(one, "old.txt", "source_earlier") for one in ("own", "other")}


def test_a_check_does_not_tell_whose_a_hidden_source_is(bot, site):
    add(bot, SOURCE, course="Algebra", submitter="1001")
    eva, ali = (
        site.api_client("eva", courses=["Logic"]),
        site.api_client("ali", courses=["Algebra"]),
    )
    right, wrong = (add(eva, COPY, to="/api/check", submitter=one) for one in ("1001", "1002"))
    assert right == wrong and right["share"] > 0.2
    granted = add(ali, COPY, to="/api/check", submitter="1001")
    assert granted["share"] == 0 < granted["findings"][0]["own_share"]


def test_errors_name_their_cause(bot):
    add(bot, SOURCE)
    for content, fields, status, cause in [
        (b"", {}, 422, "empty"),
        (b"%PDF-1.4 cut off", {}, 422, "damaged"),
        (b"PK\x03\x04 cut off", {"name": "a.zip"}, 422, "damaged"),
        (b"x" * ((1 << 20) + 1), {}, 413, "too_large"),
        (COPY, {"kind": "templates"}, 409, "other_kind"),
        (COPY, {"extras": [1]}, 422, "invalid"),
        (COPY, {"extras": json.loads('{"a":' * 9 + "1" + "}" * 9)}, 422, "invalid"),
        (COPY, {"submitted": "2024"}, 422, "invalid"),
        (COPY, {"colection": "typo"}, 422, "invalid"),
        (COPY, {"collection": ""}, 422, "invalid"),
        (COPY, {"submitter": ["1001", "1002"]}, 422, "repeated_field"),
        (COPY, {"submitter": "000"}, 422, "no_submitter"),
        (COPY, {"path": "a.txt"}, 422, "file_and_path"),
        (None, {}, 422, "no_content"),
        (None, {"path": "a\0"}, 422, "invalid"),
        (None, {"id": "unknown"}, 404, "unknown_id"),
    ]:
        assert post(bot, content, status=status, **fields)["error"] == cause
    assert "no semester" in post(bot, COPY, status=400, semester="soon")["detail"]
    assert bot.post("/api/documents", content=COPY).json()["error"] == "media_type"
    assert bot.post("/api/documents", json=[]).json()["error"] == "bad_json"


def test_a_large_body_is_refused_with_or_without_its_length(bot):
    start = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    headers = {"content-type": "multipart/form-data; boundary=b"}
    declared = bot.post("/api/check", content=start, headers=headers | {"content-length": "9" * 12})
    streamed = bot.post("/api/check", content=iter([start, b"x" * (3 << 20)]), headers=headers)
    assert [one.json()["error"] for one in (declared, streamed)] == ["too_large"] * 2


def test_what_was_erased_comes_back_only_on_an_admins_word(bot, home):
    add(bot, f"{SOURCE} zqxjwombat", id="7", extras={"a": "zqxjwombat"}, course="zqxjwombat")
    post(bot, b"%PDF-1.4 zqxjwombat", id="7", status=422)
    command("forget", "7", "--yes")
    for content, fields in ((COPY, {"id": "7"}), (f"{SOURCE} zqxjwombat", {})):
        assert post(bot, content, status=410, **fields)["error"] == "erased"
    assert remains(home, "zqxjwombat") == set()
    assert add(bot, COPY, id="7", revive="true")["effect"] == "added"
    assert add(bot, SOURCE, id="7")["effect"] == "new_version"


def test_requests_at_once_lose_nothing(any_warehouse, bot):
    def send(number):
        return add(bot, prose(number % 4), id=str(number % 2), extras={f"k{number}": 1})

    with bot, ThreadPoolExecutor(8) as threads:
        list(threads.map(send, range(8)))
    found = bot.get("/api/documents").json()["documents"]
    assert [(len(one["extras"]), one["screening"]) for one in found] == [(4, "screened")] * 2


def test_the_docs_list_every_operation(bot):
    page = bot.get("/api/docs").text
    schema = bot.get("/api/openapi.json").json()
    assert {"/api/documents", "/api/check", "/api/findings"} <= schema["paths"].keys()
    assert all(path in page for path in schema["paths"])
    assert "submitter_name" in page
    assert "https://" not in page
