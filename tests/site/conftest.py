"""The built site, in real browsers. These take minutes, so plain `pytest` leaves them to `pytest tests/site`."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.watching import watch
from tools.site import build, visitor
from tools.site.host import Host

pytest.register_assert_rewrite("tests.site.flows")


@pytest.fixture(scope="session")
def release():
    return build.assemble(build.CACHE)


@pytest.fixture(scope="session")
def site(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    release.write(folder)
    return folder


@pytest.fixture
def host(site):
    with Host(site) as serving:
        yield serving
    assert [path for path, _ in serving.sent if path.startswith("page/") and "static/" not in path] == []


@pytest.fixture(scope="session")
def playwright():
    expect.set_options(timeout=visitor.PATIENCE_MS)
    with sync_playwright() as running:
        yield running


def _devices(playwright, folder):
    """Gives a function that starts a browser. A script's error, or a request to anyone else, fails the test."""
    problems = []

    with ExitStack() as started:

        def start(name="phone", **options):
            context = started.enter_context(visitor.device(playwright, folder / name, **options))
            context.on("weberror", lambda error: problems.append(error.error.stack))
            watch(context, problems)
            return context

        yield start
    assert problems == []


@pytest.fixture
def device(playwright, tmp_path):
    yield from _devices(playwright, tmp_path)


@pytest.fixture(scope="module")
def shared_device(playwright, tmp_path_factory):
    yield from _devices(playwright, tmp_path_factory.mktemp("device"))


@pytest.fixture(scope="module")
def tab(site, shared_device):
    """A started app that a module's tests share."""
    with Host(site) as serving:
        opened = visitor.Tab(shared_device(), serving.url)
        opened.started()
        yield opened
