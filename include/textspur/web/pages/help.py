"""Short answers. They are in messages/help.toml, as `TOPIC.NAME.question` and `.answer`."""

from fastapi import APIRouter, Request, Response

from textspur.messages import catalogue
from textspur.web.context import CurrentViewer
from textspur.web.rendering import render

router = APIRouter()


@router.get("/help")
def answers(request: Request, viewer: CurrentViewer) -> Response:
    questions = [key.removesuffix(".question") for key in catalogue() if key.endswith(".question")]
    topics = {
        topic: [key for key in questions if key.startswith(f"help.{topic}.")]
        for topic in ("report", "examiner", "admin")
        if topic != "admin" or viewer.is_admin
    }
    return render(request, "help.html", topics=topics)
