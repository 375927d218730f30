"""One server and one browser for this folder. They stop with it: Playwright holds the thread's event loop."""

import os
import shutil

import pytest
from browsers import AXE, HOST, PREFIX, Visitor, chromium
from firefox import firefox_visitor
from servers import running_server


def missing(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="package")
def browser():
    names = ("chromium-headless-shell", "chromium", "chromium-browser")  # the first is much the lightest
    executable = next(filter(None, map(shutil.which, names)), None)
    if not executable:
        missing("Chromium is not on PATH.")
    with chromium(executable) as started:
        yield started


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("web"), root_path=PREFIX, allowed_hosts=HOST) as started:
        yield started


@pytest.fixture
def in_firefox(server, tmp_path):
    executable = shutil.which("firefox-esr") or shutil.which("firefox")
    if not executable:
        missing("Firefox is not on PATH.")
    with firefox_visitor(os.path.realpath(executable), server, tmp_path) as visitor:
        yield visitor
        assert visitor.faults == []


@pytest.fixture
def axe():
    if not AXE.exists():
        missing("axe-core is not installed: run .ci/web.")


@pytest.fixture
def visit(browser, server):
    """Makes visitors. A console error, an exception or a request to another place fails the test."""
    visitors = []

    def new_visitor(*device_and_locale, at=server, **options):
        visitors.append(Visitor(browser, at, *device_and_locale, **options))
        return visitors[-1]

    yield new_visitor
    faults = [fault for visitor in visitors for fault in visitor.faults]
    for visitor in visitors:
        visitor.context.close()
    assert faults == []
