"""Templates that speak one language, for the report and the web app."""

from datetime import date, datetime
from functools import cache, partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from textspur.messages import catalogue, number, translate

_MOST_RANGES = 40


def percent(language: str, share: float) -> str:
    """A share that is not nothing never reads 0 %, and one that is not all never 100 %."""
    whole = round(100 * share)
    text = "< 1" if share > 0 and whole == 0 else str(min(whole, 99) if share < 1 else whole)
    return f"{text} %".replace(" ", "\N{NO-BREAK SPACE}")


def day(language: str, value: date) -> str:
    return f"{value:%d.%m.%Y}" if language == "de" else f"{value:%Y-%m-%d}"


def moment(language: str, value: datetime) -> str:
    return f"{day(language, value)} {value:%H:%M}"


def pages(language: str, numbers: list[int]) -> str:
    """Such as "pp. 1–3, 7", and nothing for none."""
    held = set(numbers)
    firsts = sorted(page for page in held if page - 1 not in held)
    lasts = sorted(page for page in held if page + 1 not in held)
    ranges = [f"{a}–{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True)]
    listed = ", ".join(ranges[:_MOST_RANGES] + ["…"] * (len(ranges) > _MOST_RANGES))
    return listed and translate(language, "report.pages", count=len(held), pages=listed)


@cache
def templates(folder: Path, language: str) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: "" if value is None else value,
    )
    environment.globals |= {
        "language": language,
        "t": partial(translate, language),
        "has_message": catalogue().__contains__,
    }
    environment.filters |= {
        f.__name__: partial(f, language) for f in (number, percent, day, moment, pages)
    }
    return environment
