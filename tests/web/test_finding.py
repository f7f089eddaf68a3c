from tests.report.reading import COPIED, PRIVATE, Page, archive, keys
from tests.support.archive import ingest, pdf, prose, put, records, rows, statuses


def address(key, ours="copy", theirs="first-draft"):
    return f"/findings/{key[ours]}/{key[theirs]}"


def passage_on(client, path):
    return Page(client.get(path).text).tree.xpath("//input[@name='passage']/@value")[1]


def test_decisions_change_the_share_and_stand_in_the_report(share, admin):
    key = archive(share)
    path, whole = address(key), statuses()["WS2023/copy.pdf"]["share"]

    def decide(verdict, **form):
        status = admin.post(path, data={"verdict": verdict, **form}).status_code
        (finding,) = records("findings")
        return status, finding["review"], finding["share"]

    first = passage_on(admin, path)
    assert decide("dismissed", passage=first, reason=" ") == (422, "open", whole)
    assert decide("dismissed", passage="1-2", reason="Gone") == (409, "open", whole)
    status, review, rest = decide("dismissed", passage=first, reason="Given <b>in class")
    assert (status, review) == (200, "open") and 0 < rest < whole
    assert decide("confirmed") == (200, "confirmed", rest)
    report = Page(admin.get(f"/submissions/{key['copy']}/report").text)
    assert "Dismissed by ada on" in report.section("dismissed")
    assert "Given <b>in class" in report.section("dismissed")
    assert COPIED[:60] in report.section("dismissed") and "Confirmed by ada" in report.section(
        "passages"
    )
    assert decide("dismissed", reason="Joint work") == (200, "dismissed", 0)
    assert "Given <b>in class" in Page(admin.get(path).text).text
    assert decide("open") == (200, "open", whole)
    assert len(rows("SELECT * FROM app_access WHERE action = 'decide'")) == 4


def test_of_a_source_elsewhere_only_the_passage_shows(share, site, admin, examiner):
    key, eva = archive(share), site.client("eva", courses=["Seminar"])
    path = address(key)
    reason = "Quellmann (700001) allowed it, see WS2022/first-draft.pdf"
    admin.post(path, data={"verdict": "confirmed", "reason": reason})
    assert f"/submissions/{key['first-draft']}/image" in admin.get(path).text
    for number in (1, 2, 3):
        page = Page(eva.get(path, params={"passage": number}).text)
        assert not page.secrets() and f"/submissions/{key['first-draft']}" not in page.source
        assert prose(5)[:40] not in page.text and PRIVATE[-40:] not in page.text
    assert COPIED[:-1] in Page(eva.get(path).text).text and "allowed it" in eva.get(path).text
    assert eva.get(address(key, "first-draft", "copy")).status_code == 404
    assert examiner.get(path).status_code == 404
    assert examiner.post(path, data={"verdict": "open"}).status_code == 404


def test_a_finding_of_traces_alone(share, site, admin):
    for seed, name in enumerate(["WS2022/old", "WS2023/new"]):
        put(share / f"{name}.pdf", pdf(prose(seed), author="Gina Ghostwriter"))
    put(share / "manifest.csv", "file;course\nWS2023/new.pdf;Seminar")
    ingest(share)
    eva, path = site.client("eva", courses=["Seminar"]), address(keys(), "new", "old")
    assert "Gina Ghostwriter" in admin.get(path).text and eva.get(path).status_code == 404
    assert path not in eva.get(f"/submissions/{keys()['new']}").text
    admin.post(path, data={"verdict": "dismissed", "reason": "The library's computer"})
    assert records("findings")[0]["review"] == "dismissed"


def test_the_groups_of_a_course(any_warehouse, share, site, admin, examiner):
    pair = prose(30, 8)
    key = archive(
        share,
        third=(f"{PRIVATE}\n\n{prose(31)}", "Seminar;3;C"),
        left=(f"{pair}\n\n{prose(32)}", "Seminar;4;D"),
        right=(f"{prose(33)}\n\n{pair}", "Seminar;5;E"),
        alone=(prose(34), "Seminar;6;F"),
    )
    ((course,),) = rows("SELECT course_key FROM dim_course WHERE name = 'Seminar'")
    path, eva = f"/courses/{course}/groups", site.client("eva", courses=["Seminar"])

    def sizes(client):
        pictures = Page(client.get(path).text).tree.xpath("//svg[@class='network']")
        return sorted((len(one.xpath(".//circle")), len(one.xpath(".//line"))) for one in pictures)

    assert sizes(admin) == sizes(eva) == [(2, 1), (3, 2)]
    assert not Page(eva.get(path).text).secrets() and "first-draft" in admin.get(path).text
    assert examiner.get(path).status_code == 404
    eva.post(address(key, "third"), data={"verdict": "dismissed", "reason": "Set text"})
    assert sizes(eva) == [(2, 1), (2, 1)]
    assert pair[:-1] in Page(eva.get(address(key, "left", "right")).text).all("//p/mark")[0]


def test_an_examiner_reviews_a_finding_in_a_browser(share, site, admin):
    key = archive(share)
    with site.browser("ada") as page:
        page.goto(f"/submissions/{key['copy']}")
        page.click("text=WS2022/first-draft.pdf")
        page.wait_for_load_state()
        assert (
            page.eval_on_selector_all(".sheet img", "all => all.map(one => one.naturalWidth > 0)")
            == [True] * 4
        )
        marks = page.request.get(page.get_attribute(".marks", "src")).text()
        # The passage opens its page, within reportlab's margin of an inch and a bit.
        assert marks.count("<rect") >= 4 and '<rect x="77.5"' in marks
        form = page.get_by_role("form", name="Decide on this passage")
        form.get_by_role("textbox").fill("Given in class")
        form.get_by_role("button", name="Dismiss").click()
        page.get_by_text("Dismissed by ada").wait_for()
        with page.expect_download() as download:
            page.click("text=Download the report")
        assert "Given in class" in download.value.path().read_text("utf-8")


def test_a_blank_does_not_tell_whose_the_source_is(share, site):
    start, end = prose(1, 5), prose(2, 5)
    put(share / "WS2022/old.txt", f"{start} Quentin and Quellmann agree. {end}")
    put(share / "WS2023/new.txt", f"{start} Quentin and others agree. {end}")
    put(
        share / "manifest.csv",
        "file;course;name\nWS2023/new.txt;Seminar;\nWS2022/old.txt;;Quentin Quellmann",
    )
    ingest(share)
    page = Page(site.client("eva", courses=["Seminar"]).get(address(keys(), "new", "old")).text)
    assert "Quentin and […] agree." in page.text and not page.secrets()


def test_a_table_before_a_passage_does_not_push_it_out_of_sight(share, admin):
    cells = "\n\n".join(map(str, range(300)))
    put(share / "WS2022/old.txt", prose(1, 10))
    put(share / "WS2023/new.txt", f"{prose(2)}\n\n{cells}\n\n{prose(1, 10)}")
    ingest(share)
    page = Page(admin.get(address(keys(), "new", "old")).text)
    assert page.tree.xpath("//p[mark]")[0].text.split() == ["…", "297", "298", "299"]


def test_the_same_scan_from_two_students(share, admin):
    for name in ("WS2022/old", "WS2023/new"):
        put(share / f"{name}.pdf", pdf("&nbsp;", "&nbsp;"))
    ingest(share)
    path = address(keys(), "new", "old")
    assert "identical file" in admin.get(path).text
    assert "byte for byte" in admin.get(f"/submissions/{keys()['new']}/report").text
    admin.post(path, data={"verdict": "confirmed"})
    assert records("findings")[0]["review"] == "confirmed"
