"""The settings of screening. Those that an admin has stored outrank the settings file."""

import msgspec
from sqlalchemy import delete, select

from textspur.settings import Screening
from textspur.warehouse.schema import app_setting
from textspur.warehouse.writes import upsert
from textspur.workspace import Workspace

_NAME = "screening"


def screening_settings(workspace: Workspace) -> Screening:
    with workspace.warehouse.reading() as connection:
        stored = connection.scalar(select(app_setting.c.value).filter_by(name=_NAME))
    return msgspec.json.decode(stored, type=Screening) if stored else workspace.settings.screening


def store_settings(workspace: Workspace, settings: Screening | None) -> None:
    """None returns to the settings file. Findings follow at the next screening."""
    if settings is None:
        workspace.warehouse.write(
            lambda its: its.execute(delete(app_setting).filter_by(name=_NAME))
        )
    else:
        row = {"name": _NAME, "value": msgspec.json.encode(settings).decode()}
        workspace.warehouse.write(lambda its: upsert(its, app_setting, [row]))
