import os

import pytest
from playwright.sync_api import expect

from tools.support.jupyterlab_driver import CHROMIUM, browser, started_course
from tools.support.site_server import served

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def chromium():
    if not CHROMIUM:
        give_up = pytest.fail if os.environ.get("COURSEKIT_REQUIRE_BROWSER") else pytest.skip
        give_up("there is no chromium on PATH")
    with browser() as chromium:
        yield chromium


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("learner")


@pytest.fixture(scope="module")
def address(home, chromium):
    with started_course(home) as address:
        yield address


class Visitor:
    def __init__(self, chromium, address):
        self.chromium, self.address = chromium, address
        self.asked, self.faults = [], []

    def open(self, path, **device):
        context = self.chromium.new_context(**device)
        context.set_default_timeout(120_000)
        context.on("request", lambda request: self.asked.append(request.url))
        context.on("response", lambda reply: reply.status < 400 or self.faults.append(reply.url))
        context.on("weberror", lambda trouble: self.faults.append(trouble.error))
        page = context.new_page()
        page.goto(self.address + path)
        return page


@pytest.fixture
def visitor(chromium, site):
    """Of the module's `site`. Afterwards, nothing may have failed or been asked of anyone else."""
    with served(site) as address:
        visitor = Visitor(chromium, address)
        yield visitor
        for context in chromium.contexts:
            context.close()
    assert not visitor.faults
    assert visitor.asked and all(url.startswith((address, "data:")) for url in visitor.asked)
