"""The web app with clients that are logged in, in this process or in a real browser."""

import socket
import threading
from contextlib import contextmanager

import uvicorn
from fastapi.testclient import TestClient

from tests.support.servers import need, wait_for
from textspur.warehouse import accounts, accounts_secrets
from textspur.web import cookies
from textspur.web.app import create_app


class Site:
    def __init__(self, workspace):
        self.workspace, self.app = workspace, create_app(workspace)
        # A fault reaches the test with its traceback, not as an error page.
        self.app.debug = True

    def account(self, name, role="examiner", collections=(), courses=(), password=None):
        def add(connection):
            hashed = password and accounts_secrets.hash_password(password)
            accounts.add_account(connection, name, accounts.Role(role), hashed)
            for scope, targets in zip(accounts.Scope, (collections, courses), strict=True):
                for target in targets:
                    accounts.grant(connection, name, scope, target)

        self.workspace.warehouse.write(add)

    def secret(self, name, kind="token"):
        return self.workspace.warehouse.write(lambda db: accounts_secrets.issue(db, name, kind))

    def anonymous(self, **options):
        """Sends a valid CSRF token with every request."""
        return TestClient(
            self.app, cookies={cookies.CSRF: "t"}, headers={"x-csrf-token": "t"}, **options
        )

    def client(self, name, **account):
        self.account(name, **account)
        client = self.anonymous()
        client.cookies.set(cookies.SESSION, self.secret(name, "session"))
        return client

    def api_client(self, name, **account):
        self.account(name, **account)
        return TestClient(self.app, headers={"authorization": f"Bearer {self.secret(name)}"})

    @contextmanager
    def serving(self):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            server = uvicorn.Server(uvicorn.Config(self.app, log_level="warning"))
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            try:
                wait_for(lambda: server.started, "the web app")
                yield f"http://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                server.should_exit = True
                thread.join()

    @contextmanager
    def browser(self, name=None, **options):
        """A Playwright page, logged in to the existing account `name`. Paths are relative."""
        with self.serving() as address, chromium(base_url=address, **options) as page:
            if name:
                session = {"name": cookies.SESSION, "value": self.secret(name, "session")}
                page.context.add_cookies([session | {"url": address}])
            yield page


@contextmanager
def chromium(**options):
    """Fails on a script's error, and on whatever the content security policy blocks."""
    from playwright.sync_api import sync_playwright

    program, faults = need("chromium", "chromium-browser", "google-chrome"), []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_context(**options).new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        yield page
        browser.close()
    assert not faults
