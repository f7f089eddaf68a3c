import os
import subprocess
import sys

from tests.deploy.inboxes import Mail, inbox
from tests.support.servers import free_ports

FAIL = """
from types import SimpleNamespace
from textspur.orchestration.alerts import run_failed
run_failed({"dag": SimpleNamespace(dag_id="nightly"), "run_id": "a <b>"})
"""


def test_a_dead_webhook_neither_stops_the_mail_nor_shows_its_secret(tmp_path):
    with inbox(Mail) as (smtp, mails):
        variables = {
            "AIRFLOW_HOME": str(tmp_path),
            "AIRFLOW__API__BASE_URL": "https://example.org/airflow/",
            "TEXTSPUR_ALERT_WEBHOOK": f"http://127.0.0.1:{free_ports(1)[0]}/zqxjsecret",
            "TEXTSPUR_ALERT_MAIL": "one@example.org,two@example.org",
            "AIRFLOW_CONN_SMTP_DEFAULT": f"smtp://{smtp}?from_email=t@example.org&disable_ssl=true&disable_tls=true",
        }
        output = subprocess.check_output(
            [sys.executable, "-c", FAIL], env=os.environ | variables, stderr=subprocess.STDOUT
        )
    assert b"TEXTSPUR_ALERT_WEBHOOK was not sent" in output and b"zqxj" not in output
    (mail,) = mails
    assert mail["to"] == "one@example.org, two@example.org"
    text = mail.get_body().get_content()
    assert (
        "a &lt;b&gt;" in text and "https://example.org/airflow/dags/nightly/runs/a%20%3Cb" in text
    )
