import os

import pytest

from benchmarks.harness import CHROMIUM, browsing, new_page, serving, settle


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        if os.environ.get("CI"):
            pytest.fail("chromium is not on PATH, and CI must not skip the browser tests")
        pytest.skip("chromium is not on PATH")
    with browsing() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with serving() as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens addresses, each in a new browser profile. None may raise an error or contact another host."""
    pages, faults = [], []

    def visit(address="", on=server, **options):
        page = new_page(browser, **options)
        pages.append(page)

        def guard(route):
            if route.request.url.startswith((on.url, f"blob:{on.url}")):
                return route.continue_()
            faults.append(route.request.url)
            return route.abort()

        page.context.route(lambda url: not url.startswith(on.url), guard)
        page.on(
            "websocket", lambda socket: socket.url[2:].startswith(on.url[4:]) or faults.append(socket.url)
        )
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(f"{on.url}/{address}")
        settle(page)
        return page

    yield visit
    for page in pages:
        page.context.close()
    assert faults == []
    assert "Traceback" not in server.log.read_text()
