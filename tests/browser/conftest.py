import os

import pytest
from playwright.sync_api import expect

from tools.support.jupyterlab_driver import CHROMIUM, browser, started_course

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
