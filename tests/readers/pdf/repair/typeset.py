"""Texts, fonts and helpers for the repair tests."""

import io
from pathlib import Path

import reportlab
from reportlab.pdfgen.canvas import Canvas

from textspur.readers import read
from textspur.settings import Limits

VERA = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
# Debian's fonts-urw-base35. The model has seen neither URW Gothic nor URW Bookman.
URW = Path("/usr/share/fonts/opentype/urw-base35")
GOTHIC, BOOKMAN_ITALIC = URW / "URWGothic-Book.otf", URW / "URWBookman-LightItalic.otf"

FRENCH = (
    "À la fin de l’été, le garçon a préparé une crème brûlée pour sa sœur. Il était difficile "
    "de vérifier où le maître avait laissé la clé, et à midi la fenêtre était déjà fermée. "
    "Les élèves ont réfléchi à cette différence pendant toute la soirée."
)
GERMAN = (
    "Über die Brücke führt eine große Straße, auf der häufig Kühe stehen. Die Schüler finden "
    "das schön und hoffen, dass die Prüfung später beginnt. Öfter müssen sie höflich warten, "
    "bis der Bauer seine Tiere zurück in den Stall getrieben hat."
)
POLISH = (
    "Każdy człowiek może napisać książkę, jeśli ma dość czasu. Późnym wieczorem mały chłopiec "
    "zamknął okno i usiadł przy stole, żeby skończyć pracę. Następnego dnia słońce świeciło "
    "bardzo mocno, więc wszyscy poszli nad rzekę."
)
SLOVAK = (
    "Ľudia môžu veľa čítať, keď majú čas a chuť. Učiteľ povedal, že ďalšia úloha bude ťažká, "
    "ale každý žiak ju má vyriešiť sám. Večer sme išli späť domov a dlho sme sa rozprávali "
    "o tom, čo budeme robiť cez prázdniny."
)
PLAIN = "The committee met on Monday and agreed to open the new library before the winter."


def words_of(pdf):
    return " ".join(read(pdf, Limits()).text.split())


def painted(paint):
    """A page by reportlab."""
    file = io.BytesIO()
    canvas = Canvas(file)
    paint(canvas)
    canvas.save()
    return file.getvalue()
