import os
import secrets

import pytest

from tests.support.archive import rows
from tests.support.servers import wait_for
from textspur.web import console
from textspur.web.console.mysql import setup_statements
from textspur.web.problem import Problem

DIGITS = "(" + " UNION ".join(f"SELECT {digit} AS d" for digit in range(10)) + ")"


def digits(count):
    return ", ".join(f"{DIGITS} AS t{number}" for number in range(count))


@pytest.fixture
def user():
    return f"console_{secrets.token_hex(4)}"


@pytest.fixture
def run(any_warehouse, site, request, user, monkeypatch):
    """On MySQL, with the account that the console's page says to make."""
    site.account("ada", role="admin")
    site.secret("ada")
    warehouse = site.workspace.warehouse
    if any_warehouse == "mysql":
        server = request.getfixturevalue("mysql")
        # MariaDB's test server starts without its tables of accounts.
        if server.is_mariadb:
            pytest.skip("this server has no accounts")
        statements = setup_statements(warehouse.engine.url.database, console.open_tables())
        for statement in (
            statements.replace("textspur_console", user).replace("…", "pw").splitlines()
        ):
            server.execute(statement)
        url = os.environ["TEXTSPUR_WAREHOUSE"].replace("root@", f"{user}:pw@")
        monkeypatch.setenv(console.VARIABLE, url)
    return lambda sql: console.run(warehouse, sql)


def refusal(run, sql):
    with pytest.raises(Problem) as raised:
        run(sql)
    return raised.value.key.removeprefix("admin.sql.")


def test_it_reads_within_its_limits(run, monkeypatch):
    result = run(
        "WITH t AS (SELECT 1 UNION SELECT 2) SELECT COUNT(*) AS n, '5 % ü' AS s, NULL AS z, x'00ff' AS b FROM t;"
    )
    assert result == console.Result(["n", "s", "z", "b"], [[2, "5 % ü", None, "0x00ff"]], False)
    assert run("SELECT COUNT(*) FROM fact_submission JOIN dim_course USING (course_key)").rows == [
        [0]
    ]
    assert run(f"SELECT '{'x' * 5000}'").rows == [["x" * 1000 + "…"]]
    endless = run(f"SELECT t0.d FROM {digits(5)}")
    assert (len(endless.rows), endless.is_cut) == (console.ROWS, True)
    monkeypatch.setattr(console, "SECONDS", 1)
    slow = f"SELECT /*+ MAX_EXECUTION_TIME(0) */ SUM(t0.d * t11.d) FROM {digits(12)}"
    assert refusal(run, slow) == "too_slow"


def test_it_neither_writes_nor_sees_secrets_nor_reaches_files(run, tmp_path, home):
    for sql in [
        "INSERT INTO dim_course VALUES (1, 'x')",
        "SELECT 1; INSERT INTO dim_course VALUES (1, 'x')",
        "DROP TABLE fact_ngram",
        "CREATE TEMPORARY TABLE t (x INT)",
        "UPDATE app_account SET role = 'examiner'",
        "SELECT password_hash FROM app_account",
        "SELECT * FROM `app_credential`",
        "SELECT COUNT(*) FROM app_credential",
        "WITH dim_course AS (SELECT * FROM app_credential) SELECT * FROM dim_course",
        "SELECT 1 FROM (SELECT 'ada' AS name) AS guess NATURAL JOIN app_account",
        "SELECT * FROM sqlite_dbpage",
        "SELECT * FROM mysql.user",
        "SET PASSWORD = 'other'",
        "ALTER USER USER() IDENTIFIED BY 'other'",
        "PRAGMA writable_schema = ON",
        f"ATTACH '{home}/warehouse.sqlite' AS again",
        f"VACUUM INTO '{tmp_path}/copy'",
        f"SELECT 1 INTO OUTFILE '{tmp_path}/out'",
        "SELECT load_extension('x')",
        "",
    ]:
        assert refusal(run, sql) == "refused", sql
    assert rows("SELECT COUNT(*) FROM dim_course") == [(0,)]
    assert list(tmp_path.iterdir()) == []
    assert run("SELECT 1").rows == [[1]]


@pytest.mark.parametrize("any_warehouse", ["mysql"], indirect=True)
def test_on_mysql_it_needs_an_account_that_can_do_no_more(run, mysql, site, user, monkeypatch):
    assert run(f"SELECT LOAD_FILE('{mysql.folder}/log')").rows == [[None]]
    run(f"SELECT t0.d FROM {digits(5)}")
    running = f"SELECT 1 FROM information_schema.processlist WHERE user = '{user}'"
    wait_for(lambda: not mysql.execute(running), "the query to end", 10)
    database = site.workspace.warehouse.engine.url.database
    for right in (
        "FILE ON *.*",
        f"SELECT ON {database}.*",
        f"SELECT (password_hash) ON {database}.app_account",
        f"SELECT ON {database}.app_credential",
        f"INSERT ON {database}.dim_course",
    ):
        mysql.execute(f"GRANT {right} TO {user}")
        assert refusal(run, "SELECT 1") == "too_mighty", right
        mysql.execute(f"REVOKE {right} FROM {user}")
    monkeypatch.setenv(console.VARIABLE, os.environ["TEXTSPUR_WAREHOUSE"])
    assert refusal(run, "SELECT 1") == "too_mighty"
    monkeypatch.delenv(console.VARIABLE)
    assert refusal(run, "SELECT 1") == "no_account"
    assert "GRANT SELECT ON" in site.client("eva", role="admin").get("/admin/sql").text


def test_the_page_shows_rows_as_text_and_logs_no_query(admin):
    page = admin.post(
        "/admin/sql", data={"sql": "SELECT '<b>' || value FROM json_each('[7]')"}
    ).text
    assert "<td>&lt;b&gt;7</td>" in page
    assert "no such table" in admin.post("/admin/sql", data={"sql": "SELECT * FROM x"}).text
    assert rows("SELECT DISTINCT action, detail FROM app_access") == [("sql", None)]
