import inspect
import os
import shutil
import sys

import pytest

from support.oracle import Oracle

# LangChain would send the tests' runs to LangSmith if the shell asked for it.
os.environ["LANGSMITH_TRACING_V2"] = "false"


@pytest.fixture(scope="session")
def oracle():
    """The published SDK. Tests that use it carry `pytest.mark.sdk`."""
    with Oracle() as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert chromium, "Put chromium on PATH, or set CHROMIUM to the path of Chrome or Chromium."
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        # Playwright switches off the cache of frozen pages, which users have.
        yield playwright.chromium.launch(
            executable_path=chromium, ignore_default_args=["--disable-back-forward-cache"]
        )


@pytest.fixture(autouse=True)
def usual_recursion_limit():
    """mypy raises the limit, which would change what the later tests of depth meet."""
    limit = sys.getrecursionlimit()
    yield
    sys.setrecursionlimit(limit)


@pytest.fixture(autouse=True)
def no_file_for_chat():
    """A generated package and a folder of tests share this name, and `inspect` caches its file."""
    inspect._filesbymodname.pop("chat", None)


@pytest.fixture
def traces(monkeypatch, caplog):
    """The library's spans. OpenTelemetry must have no complaint."""
    pytest.importorskip("opentelemetry.sdk")
    from support.traces import Traces

    traces = Traces()
    # A process can set its global provider only once.
    monkeypatch.setattr("aimessages.chat._tracing._tracer", traces.tracer)
    yield traces
    assert not [r for r in caplog.get_records("call") if r.name.startswith("opentelemetry")]
