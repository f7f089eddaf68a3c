"""Texts for the tests of reuse."""

from benchmarks.corpus import Corpus
from textspur.document import Document, Paragraph, Role

CORPUS = Corpus(words=500)

GERMAN = (
    "Die Wälder des Mittelgebirges speichern nach starkem Regen große Mengen Wasser. "
    "Moose und Wurzeln verzögern den Abfluss, sodass die Bäche im Tal nur langsam steigen. "
    "Wo Fichten nach einem Sturm fehlen, trocknet der Boden aus und verliert diese Fähigkeit. "
    "Deshalb pflanzen die Förster heute Buchen, Eichen und Tannen in gemischten Beständen."
)
ENGLISH = (
    "Harbour cranes lift containers from the deck and lower them onto waiting trucks. "
    "A planner assigns every box a slot in the yard before the vessel reaches the quay. "
    "Mistakes in this schedule force drivers to restack whole columns during the night. "
    "Modern terminals therefore simulate each arrival several days in advance."
)


def filler(number):
    """About a page that matches nothing else."""
    return CORPUS.document(number).split("\n\n")[0]


def around(middle, number):
    return f"{filler(number)} {middle} {filler(number + 1000)}"


def document(*parts):
    """A part is a paragraph of the body, or a role and a paragraph."""
    text, paragraphs = "", []
    for part in parts:
        role, words = part if isinstance(part, tuple) else (Role.BODY, part)
        paragraphs.append(Paragraph(len(text), len(text) + len(words), role))
        text += words + "\n\n"
    return Document(format="txt", text=text, paragraphs=paragraphs)
