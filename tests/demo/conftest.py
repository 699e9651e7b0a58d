"""The demo as a newcomer meets it: a page on a phone, in a real Chromium.

The tests of a file share one demo, so each leaves it fit for those that follow.
"""

import os
import signal

import pytest

from tests.support.demo import running_demo


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with running_demo(tmp_path_factory.mktemp("demo")) as demo:
        yield demo
        demo.stop(signal.SIGTERM)


@pytest.fixture(scope="module")
def new_tab(demo):
    from playwright.sync_api import sync_playwright

    from tests.support.visitor import Visitor

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM"))
        yield lambda: Visitor(browser, demo.url)


@pytest.fixture(scope="module")
def visitor(new_tab):
    return new_tab()


@pytest.fixture
def friend(new_tab):
    """Bob, in a second tab."""
    bob = new_tab()
    bob.become("Bob")
    yield bob
    bob.page.close()
