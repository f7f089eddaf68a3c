"""One archive, asked in every way."""

import pytest
from hypothesis import given
from hypothesis import settings as tries
from hypothesis import strategies as st

from tests.support.archive import ENGLISH, GERMAN, ingest, pdf, prose, put
from textspur.search.engine import Engine
from textspur.search.results import EVERYTHING, Access, Condition
from textspur.search.syntax import Hint, Parser
from textspur.warehouse.dimensions import collection_key
from textspur.workspace import Workspace

NUMBERED = " ".join(f"w{number}" for number in range(1500))
FILES = {
    "de.txt": "Das Kind läuft jeden Morgen durch die grüne Straße und ging dann zu den Häusern, weil es dort wohnt.",
    "en.txt": "The mice went home after the poet had written about the weather, and they were very kind.",
    "cs.txt": "Lidé šli včera večer přes řeku do města, protože tam chtěli koupit nové knihy pro své děti.",
    "sk.txt": "Ľudia sa včera večer prechádzali po uliciach, pretože sa chceli pozrieť na nové kostoly v meste.",
    "fr.txt": "Les chevaux ont fermé les yeux quand l'orage est arrivé dans le village et sur les collines.",
    "es.txt": "El maestro tuvo muchos lápices en la escuela porque los niños no querían escribir con plumas.",
    "pl.txt": "Chłopiec szedł wczoraj przez miasto z psami, ponieważ chciał zobaczyć nowe mosty nad rzeką.",
    "umlaut.txt": f"{GERMAN} Das sagte Hans Müller.",
    "spelt.txt": f"{ENGLISH} So said Hans Mueller.",
    "bare.txt": f"{ENGLISH} So said Muller, of the pot.",
    "loose.txt": "Die Bru\u0308cke ist ein Bau\xadwerk, das wir in der ﬁnsteren Nacht nicht sehen.",
    "code.txt": "We wrote it in C++ and sent it to jane.doe@example.org. 机器学习很有趣",
    "plain.txt": "We wrote it in C for the kiln.",
    "long.txt": f"Aardvark {NUMBERED} zebu.",
    "body.txt": "Volcano. " * 50,
    "Volcano/notes/a.txt": "Nothing but the kiln.",
    "Volcanology/b.txt": "Only a kiln.",
    "titled.pdf": pdf(prose(1), prose(2), f"{prose(3)} The basalt cools beside the obsidian.", title="Volcano studies", author="Erika Mustermann"),
    "basalt.pdf": pdf(f"Basalt. {prose(4)}", f"Obsidian. {prose(5)}", f"{prose(1, 10)} Obsidian and basalt.", author="Max Muster"),
    "broken.pdf": b"%PDF-1.4 cut off",
}  # fmt: skip


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEXTSPUR_HOME", str(folder / "home"))
        for name in ("WAREHOUSE", "STORAGE", "SETTINGS"):
            patch.delenv(f"TEXTSPUR_{name}", raising=False)
        for path, content in FILES.items():
            put(folder / "open" / path, content)
        put(
            folder / "closed/SS2024/x.pdf",
            pdf("The kilowatt kiln.", author="Hidden Person", subject="Secret"),
        )
        for name in ("open", "closed"):
            ingest(folder / name, "--collection", name, "--no-screen")
        with Workspace() as workspace:
            yield Engine(workspace)


@pytest.fixture(scope="module")
def view(engine):
    return engine.view(Access(frozenset({collection_key("open")})))


def names(results):
    return [hit.path.rpartition("/")[2].partition(".")[0] for hit in results.hits]


def marked(hit):
    return [hit.snippet.text[start:end] for start, end in hit.snippet.marks]


@pytest.mark.parametrize(
    ("query", "name", "shown"),
    [
        ("lief", "de", "läuft"), ("laeuft", "de", "läuft"), ("gehen", "de", "ging"), ("Haus", "de", "Häusern"),
        ("strasse", "de", "Straße"), ('"grüner Straße"', "de", "grüne Straße"),
        ("mouse", "en", "mice"), ("goes", "en", "went"), ("writes", "en", "written"),
        ("člověk", "cs", "Lidé"), ("kniha", "cs", "knihy"), ("reku", "cs", "řeku"),
        ("ulica", "sk", "uliciach"), ("cheval", "fr", "chevaux"), ("œil", "fr", "yeux"), ("orages", "fr", "orage"),
        ("tener", "es", "tuvo"), ("lápiz", "es", "lápices"), ("iść", "pl", "szedł"), ("pies", "pl", "psami"),
        ("Brücke", "loose", "Brücke"), ("Bauwerk", "loose", "Bauwerk"), ("finster", "loose", "finsteren"),
        ("学习", "code", "学习"), ("jane.doe@example.org", "code", "jane.doe@example.org"),
        ("?ebu", "long", "zebu"), ("*vark", "long", "Aardvark"), ("ze?u", "long", "zebu"), ("zebu?", "long", "zebu"), ("haus*", "de", "Häusern"),
        ("haeus*", "de", "Häusern"), ("bruec*", "loose", "Brücke"), ("chlop*", "pl", "Chłopiec"), ("ľud*", "sk", "Ľudia"),
        ("adrvark~", "long", "Aardvark"), ("ezbu~", "long", "zebu"), ('"grün* Str*"', "de", "grüne Straße"),
        ('"morgen jeden"~2', "de", "Morgen"), ('"kind morgen"~2', "de", "Kind läuft jeden Morgen"),
    ],
)  # fmt: skip
def test_a_word_is_found_and_marked(view, query, name, shown):
    results = view.search(query, 50)
    assert shown in marked(results.hits[names(results).index(name)])


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        *((name, "umlaut spelt bare") for name in ("Müller", "Mueller", "Muller", "müll*", "muell*")),
        ('"Hans Muller"', "umlaut spelt"), ("„Hans Müller“", "umlaut spelt"), ('"Müller Hans"', ""),
        ("Kinder", "de en"), ("Kindern", "de"), ("poet", "en"), ("pot", "bare"), ('"lief"', "umlaut"), ("C++", "code"), ("c", "plain"),
        ("aardvark zebu", "long"), ("aardvark AND kiln", ""), ("aardvark OR poet", "long en"),
        ("kiln NOT wrote", "a b"), ("kiln -(wrote OR only)", "a"), ("poet OR kiln wrote", "en plain"),
        ("(poet OR kiln) wrote", "en plain"), ("NOT format:txt", "titled basalt broken"),
        ("author:mustermann", "titled"), ("Author:(max OR erika)", "titled basalt"), ("author:*", "titled basalt"),
        ('person:"max muster"', "basalt"), ("author:musterman~1", "titled"), ("author:must*", "titled basalt"),
        ("title:volcanoes", "titled"), ("text:volcano", "body"), ("title:mustermann", ""), ("mustermann", "titled"),
        ("status:refused", "broken"), ("ezbu", ""),
    ],
)  # fmt: skip
def test_exactly_these_are_found(view, query, expected):
    assert sorted(names(view.search(query, 50))) == sorted(expected.split())


def test_phrases_cross_every_chunk_edge(view):
    words = NUMBERED.split()
    for start in range(0, len(words), 50):
        assert names(view.search('"{}"'.format(" ".join(words[start : start + 90])))) == ["long"]


def test_title_and_dossier_outrank_a_body_full_of_the_word(view):
    results = view.search("volcano")
    assert names(results) == ["titled", "a", "body"]
    assert [hit.snippet.field for hit in results.hits] == ["title", "dossier", None]


def test_the_word_as_typed_comes_first(view):
    assert names(view.search("Mueller"))[0] == "spelt"
    assert names(view.search("Müller"))[0] == "umlaut"


def test_the_snippet_is_from_the_page_where_the_words_meet(view):
    hits = view.search("obsidian basalt").hits
    assert [(hit.snippet.page, len(marked(hit))) for hit in hits] == [(3, 2), (3, 2)]
    assert view.search("zebu").hits[0].snippet.page is None


def test_facets_dossiers_and_paging(view):
    facets = view.search("kiln OR basalt", with_facets=True).facets
    assert facets["format"] == [("txt", 3), ("pdf", 2)]
    assert sorted(facets["person"]) == [("Erika Mustermann", 1), ("Max Muster", 1)]
    assert names(view.search("basalt", chosen={"person": "Max Muster"})) == ["basalt"]
    assert (
        names(view.search("kiln", dossier="Volcano"))
        == names(view.search("", dossier="Volcano/notes/"))
        == ["a"]
    )
    assert names(view.search("kiln", 2)) + names(view.search("kiln", 2, 2)) == names(
        view.search("kiln", 10**30)
    )
    assert view.search("kiln", 10, 10**30).total == 3


def test_weights_add_up(view):
    pdfs, erika = Condition("format", "pdf", 1), Condition("author", "Erika", 2.5, must=False)
    results = view.weigh([pdfs, erika])
    assert [(name, hit.score) for name, hit in zip(names(results), results.hits, strict=True)] == [
        ("titled", 3.5),
        ("basalt", 1),
    ]
    assert names(view.weigh([erika])) == ["titled"]
    assert view.weigh([pdfs, Condition("nonesuch", "x")]).total == 0


def test_documents_like_this_one(view):
    (own,) = view.search("file:titled").hits
    assert names(view.like(own.submission_key))[0] == "basalt"


def test_what_is_not_granted_leaves_no_sign(engine, view):
    everything = engine.view(EVERYTHING)
    (closed,) = everything.search("kilowatt").hits
    assert everything.search("semester:SoSe24").total == 1
    assert "subject" in dict(everything.fields())
    assert everything.suggest("the kil") == ["the kiln", "the kilowatt"]
    assert everything.suggest("hid", "author") == ["hidden"]

    results = view.search("kiln", with_facets=True)
    assert (
        results.total,
        results.facets["collection"],
        results.facets["person"],
        results.facets["semester"],
    ) == (3, [("open", 3)], [], [])
    assert "semester" not in dict(view.fields())
    assert (view.suggest("the kil"), view.suggest("author:hid")) == (["the kiln"], [])
    assert (
        view.search("NOT text:*").total
        == view.search("", chosen={"collection": "closed"}).total
        == 0
    )
    assert view.weigh([Condition("subject", "secret", must=False)]).total == 0
    assert view.like(closed.submission_key).hits == view.ranked({closed.submission_key: 1}, 5) == []
    assert engine.view(Access()).search("*").total == 0


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ("", Hint.NO_WORDS), ("'", Hint.NO_WORDS), ("AND OR", Hint.NO_WORDS), ("\0\ud800", Hint.NO_WORDS),
        ('"', Hint.UNBALANCED), ("(" * 5_000 + "kiln", Hint.UNBALANCED), ("kiln)", Hint.UNBALANCED),
        ("x" * 10_000, Hint.TOO_LONG), (NUMBERED, Hint.TOO_LONG), ("Note:kiln", Hint.UNKNOWN_FIELD),
        ('"a b c d e"~9', Hint.SLOP), ("*k*", Hint.WILDCARDS), ("*a*b*c*d", Hint.WILDCARDS), ("kiln~2 " * 50, Hint.WILDCARDS),
        ("*a" + "?" * 20 + "b*", Hint.WILDCARDS),
    ],
    ids=lambda value: ascii(value[:12]),
)  # fmt: skip
def test_an_odd_query_gets_a_hint(view, query, hint):
    assert hint in view.search(query, with_facets=True).hints


PIECES = st.sampled_from([*"\"()*?~-+:\\[]{}^$|.#'& ßİǆ½", *"kiln müll C++ ss ue AND OR NOT title: text: ~2 学".split(), " ", " "])  # fmt: skip


@tries(max_examples=300)
@given(st.lists(PIECES | st.characters(), max_size=12).map("".join))
def test_no_input_fails(view, query):
    results = view.search(query, 3, with_facets=True)
    assert len(results.hits) == min(results.total, 3)
    assert view.weigh([Condition("title", query), Condition(query, "x", must=False)]).total <= len(
        FILES
    )
    assert len(view.suggest(query)) <= 8


@pytest.mark.parametrize(("letters", "edits"), [(80, 2), (81, 0)])
def test_an_overlong_word_is_not_fuzzy(letters, edits):
    assert Parser(lambda _: None).parse("a" * letters + "~2").edits == edits
