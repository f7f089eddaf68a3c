from tests.web.press import order
from textspur.messages import LANGUAGES
from textspur.warehouse.accounts import account_key


def test_an_admin_lets_an_examiner_in_by_keyboard(site, keys):
    def log_in(name):
        page.wait_for_selector("[name=name]:focus")
        fill_in(name, "twelve chars")
        submit()

    def fill_in(first, *others):
        page.keyboard.type(first)
        for text in others:
            page.keyboard.press("Tab")
            page.keyboard.type(text)

    def submit(key="Enter"):
        with page.expect_navigation():
            page.keyboard.press(key)

    site.account("ada", role="admin", password="twelve chars")
    with site.browser() as page:
        page.goto("/admin/sql")
        log_in("ada")
        page.get_by_label("Query").fill("SELECT COUNT(*) FROM dim_course")
        submit("Control+Enter")
        assert page.locator("#result td").inner_text() == "3"
        page.goto("/admin/users")
        page.get_by_label("User name").focus()
        fill_in("eva", "", "twelve chars")
        submit()
        page.get_by_label("Course").fill("Geology")
        submit()
        page.get_by_role("button", name="Log out").focus()
        submit()
        log_in("eva")
        assert "Dora Dingo" in page.inner_text("main")
        assert "Wombat" not in page.inner_text("main")
        page.keyboard.press("/")
        assert page.evaluate("document.activeElement.name") == "q"


def test_no_page_is_wider_than_a_phone(press, site, visitor):
    order(visitor, press.harbour)
    paths = [
        *"/ /list /unread /browse /help /account /login /nothing".split(),
        f"/browse/{press.keys['theses']}?dossier=new",
        f"/admin/users/{account_key('ada')}",
        *(f"/admin/{name}" for name in "users screening room connections log sql".split()),
        *"/room/search?q=the /orders /orders/1".split(),
        f"/room/articles/{press.harbour.submission_key}",
    ]
    with site.browser("ada", viewport={"width": 340, "height": 700}) as page:
        for language in LANGUAGES:
            page.goto(f"/help?ui={language}")
            for path in paths:
                page.goto(path)
                root = "[document.documentElement.lang, document.documentElement.scrollWidth]"
                assert page.evaluate(root) == [language, 340], path
