"""Tell the operator that a run has failed, by mail or through a chat's webhook.

The DAG processor sends these, so they need no worker, warehouse or storage. They name the run and
nothing of its files.
"""

import html
import json
import logging
import os
from typing import Any
from urllib.parse import quote

from airflow.sdk import conf

_SECONDS = 15

log = logging.getLogger(__name__)


def run_failed(context: Any) -> None:
    dag, run = context["dag"].dag_id, context["run_id"]
    base = conf.get("api", "base_url", fallback="") or ""
    subject = f"Textspur: {dag} has failed"
    text = (
        f"The run {run} of {dag} has failed. The log of its last task says why: "
        f"{base.rstrip('/')}/dags/{dag}/runs/{quote(run, safe='')}"
    )
    for variable, send in (("TEXTSPUR_ALERT_WEBHOOK", _post), ("TEXTSPUR_ALERT_MAIL", _mail)):
        try:
            if address := os.environ.get(variable):
                send(address, subject, text)
        except Exception as error:
            # The other way may still work. The error's text could quote a webhook's secret.
            log.error("The alert to %s was not sent: %s", variable, type(error).__name__)


def _post(url: str, subject: str, text: str) -> None:
    from urllib.request import Request, urlopen

    body = json.dumps({"text": f"{subject}. {text}"}).encode()
    urlopen(Request(url, body, {"Content-Type": "application/json"}), timeout=_SECONDS).close()


def _mail(recipients: str, subject: str, text: str) -> None:
    from airflow.providers.smtp.hooks.smtp import SmtpHook

    with SmtpHook() as server:
        server.send_email_smtp(to=recipients, subject=subject, html_content=html.escape(text))
