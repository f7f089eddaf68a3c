import pytest

from textspur.dossiers import child, cutters, listing
from textspur.readers.scan import engine, recognise
from textspur.workspace import Workspace

_SCANS = {}


class InProcess:
    """Stands in for the guarded child, whose start costs more than these small pages."""

    def __init__(self, module, limits):
        self._desk, self._limits = child.Desk(), limits

    def ask(self, question, data, decoder):
        return self._desk.answer(question, data, self._limits)

    def close(self):
        pass


@pytest.fixture
def ocr(monkeypatch):
    """The pages that the engine was asked for. It reads each only once in all these tests."""
    asked = []
    engine._tesserocr()  # only the main thread can import it

    def remembered(image, language, likely):
        asked.append(pixels := hash(image.tobytes()))
        if pixels not in _SCANS:
            _SCANS[pixels] = recognise(image, language, likely)
        return _SCANS[pixels]

    monkeypatch.setattr(cutters, "Guarded", InProcess)
    monkeypatch.setattr(child, "recognise", remembered)
    monkeypatch.setattr(listing, "QUIET_SECONDS", 0)
    return asked


@pytest.fixture
def workspace():
    with Workspace() as opened:
        yield opened
