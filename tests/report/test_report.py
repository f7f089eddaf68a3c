import re

import pytest

from tests.report.reading import COPIED, PRIVATE, QUOTED, SECRETS, Page, archive
from tests.support.archive import command, ingest, pdf, prose, put, records
from textspur.cli.report import report_strongest_finding
from textspur.report import passages
from textspur.workspace import Workspace


@pytest.fixture
def write(tmp_path):
    def write(*arguments, code=0):
        option = "--out" if arguments[0] == "report" else "--report"
        command(*arguments, option, tmp_path / "out.html", code=code)
        return Page((tmp_path / "out.html").read_text("utf-8"))

    return write


def test_it_has_all_that_a_board_needs(share, write):
    archive(share)
    report, (finding,) = write("report", "copy.pdf"), records("findings")
    assert f"{round(100 * finding['share'])} % of the text" in report.section("result")
    assert "WS2022/first-draft.pdf" in report.section("sources")
    assert "handed in earlier" in report.section("sources")
    assert report.all("//*[@id='passages']//small")[:2] == [
        "This submission, p. 3",
        "Source 1, p. 2",
    ]
    assert [COPIED[:-1] in text for text in report.all("//p[@class='text']")] == [1, 1, 0, 0]
    assert set(report.all("//p[@class='text']/mark")) == {"alongside", "with"}
    assert len(report.tree.xpath("//figure//rect[@class='counted']")) == 2
    assert "Marked quotation" in report.section("excluded")
    assert QUOTED[:60] in report.section("excluded")
    assert "Same author or editor: Gina Ghostwriter" in report.section("hints")
    assert "shared or borrowed computer" in report.section("hints")
    assert "1 other readable file" in report.section("compared")
    assert "The internet was not searched." in report.section("compared")
    assert PRIVATE[:60] not in report.text
    assert not report.tree.xpath(
        "//script | //link | //*[@src] | //a[not(starts-with(@href, '#'))]"
    )
    assert all(report.section(link[1:]) for link in report.tree.xpath("//a/@href"))
    german = write("report", "copy.pdf", "--language", "de")
    assert "Diese Arbeit, S. 3" in german.text and "geliehenen Rechner" in german.text


def test_a_pseudonymised_report_names_no_other_student(share, write):
    thanks = (
        f"{prose(20, 3)} I thank QUELLMANN (0700001) for Quentins first-draft.pdf. {prose(21, 3)}"
    )
    put(share / "WS2022/other.txt", f"{prose(22)}\n\n{thanks}")
    archive(share, both=(f"{COPIED}\n\n{prose(23)}\n\n{thanks}", "Seminar;700003;Bo Beides"))
    assert write("report", "copy.pdf").secrets() == SECRETS
    report = write("report", "copy.pdf", "--pseudonymise")
    assert not report.secrets() and "Beides" not in report.source
    assert "Kim Kopist" in report.text and "Same author or editor" in report.text
    report = write("report", "both.txt", "--pseudonymise")
    assert not report.secrets() and report.text.count("I thank […] ([…]) for […].") == 2


def test_own_reuse_unknown_order_and_an_identical_file(share, write):
    mine = prose(30, 8)
    archive(
        share,
        one=(f"{mine}\n\n{prose(31)}", "Seminar;700005;Ann A"),
        two=(f"{prose(32)}\n\n{mine}", "Seminar;700005;Ann A"),
        twin=(f"{prose(32)}\n\n{mine}", "Seminar;700006;Ben B"),
    )
    report = write("report", "two.txt")
    assert "100 %" in report.section("result") and "byte for byte" in report.section("passages")
    assert "Order unknown" in report.section("sources")
    assert mine[:-1] in report.section("own_work") and mine[:60] not in report.section("passages")
    checked = write("check", share / "WS2023/copy.pdf")
    assert checked.tree.xpath("//section/@id")[0] == "twins"
    assert "WS2023/copy.pdf" in checked.section("twins")
    assert "copy.pdf" not in checked.section("sources") + checked.section("passages")
    assert "100 %" not in checked.text


def test_what_was_not_read_never_shows_as_nothing_found(share, write, configure):
    configure("[limits]\ncharacters = 2000")
    put(share / "broken.pdf", b"%PDF-1.4 cut off")
    put(share / "long.txt", prose(1, 100))
    put(share / "blank.pdf", pdf("&nbsp;"))
    put(share / "gap.pdf", pdf(prose(2, 5), "&nbsp;", prose(3, 5)))
    ingest(share)
    for name, state in [("broken.pdf", "Not"), ("blank.pdf", "Not"), ("long.txt", "Only partly")]:
        report = write("report", name)
        assert f"{state} screened" in report.section("result") and "%" not in report.text
    assert "No text was read on p. 2." in write("report", "gap.pdf").section("unread")


def test_a_documents_text_stays_text(share, write):
    markup = '<script>alert(1)</script> <img src=x> &amp; {{ 7 * 7 }} "%s"'
    text = f"{prose(1, 4)} {markup} {prose(2, 4)}"
    put(share / "WS2022/<b>one.txt", text)
    put(share / "WS2023/<i>two.txt", f"{text}\n\n{prose(3)}")
    ingest(share)
    report = write("report", "two.txt")
    assert report.text.count(markup) == 2 and "<b>one.txt" in report.text
    assert not report.tree.xpath("//script | //img | //h1//i")


def test_a_long_report_is_cut_where_it_says_so(share, write, monkeypatch):
    monkeypatch.setattr(passages, "MOST_CHARACTERS", 5_000)
    monkeypatch.setattr(passages, "MOST_PASSAGES", 3)
    book, bits = prose(1, 400), [prose(seed, 3 + seed) for seed in range(2, 6)]
    put(
        share / "WS2022/book.txt",
        "\n\n".join([book, *(f"{prose(50 + len(b))} {b}" for b in bits[1:])]),
    )
    put(share / "WS2022/small.txt", bits[0])
    put(share / "WS2023/copy.txt", "\n\n".join([book, *(f"{prose(len(b))} {b}" for b in bits)]))
    ingest(share)
    report = write("report", "copy.txt")
    ours = report.all("//td[1]/p[@class='text']")
    assert sum(map(len, ours)) < 5_100 and ours == report.all("//td[2]/p[@class='text']")
    assert book[:200] in ours[0] and book[-200:-1] in report.text and bits[0][:-1] in report.text
    assert re.search(r"goes on for [\d,]+ characters", report.text)
    assert "2 further, shorter passages" in report.text


def test_finding_the_submission_and_the_place_to_write(share, write, tmp_path):
    for folder in ("a", "b/a"):
        put(share / folder / "thesis_1.txt", prose(len(folder)))
    ingest(share)
    assert "b/a/" not in write("report", "a/thesis_1.txt").text
    assert "b/a/" in write("report", share / "b/a/thesis_1.txt").text
    assert (tmp_path / "out.html").stat().st_mode & 0o077 == 0
    for path, said in [("thesis_1.txt", "2 files fit"), ("thesis%.txt", "No file's path")]:
        assert said in command("report", path, "--out", tmp_path / "x.html", code=1).output
    command("report", "a/thesis_1.txt", "--out", share / "a/thesis_1.txt", code=2)


def test_a_run_ends_with_the_strongest_open_finding(share, home, capsys):
    with Workspace() as workspace:
        report_strongest_finding(workspace, as_json=False)
        assert "no open finding" in capsys.readouterr().out
        archive(share, most=(f"{PRIVATE} {prose(40, 2)}", "Seminar;700007;Max M"))
        report_strongest_finding(workspace, as_json=True)
    (path,), said = (home / "reports").iterdir(), capsys.readouterr()
    assert path.as_uri() in said.err and not said.out
    assert "most.txt" in Page(path.read_text("utf-8")).all("//h1")[0]
