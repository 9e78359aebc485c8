"""The rendered page in Chromium. Every request is answered by the test, so none leaves."""

import os
import shutil
from base64 import b64decode

import pytest
from playwright.sync_api import expect, sync_playwright

from aimessages.history import render_html
from support.showcase import PNG, SHOWCASE, everywhere

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def requested():
    return []


@pytest.fixture
def page(chromium, requested):
    def answer(route):
        requested.append(route.request.url)
        route.fulfill(body=b64decode(PNG.partition(",")[2]), content_type="image/png")

    with chromium.new_page(viewport={"width": 360, "height": 700}) as page:
        page.route("**/*", answer)
        yield page


def test_the_page_follows_the_colour_scheme(page):
    page.set_content(render_html(SHOWCASE))
    for scheme, colour in (("light", "rgb(253, 252, 250)"), ("dark", "rgb(22, 24, 28)")):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("body")).to_have_css("background-color", colour)


def test_reasoning_unfolds_without_a_script(page):
    page.set_content(render_html(SHOWCASE))
    expect(page.get_by_text("the forecast decides")).to_be_hidden()
    page.get_by_text("Reasoning", exact=True).click()
    expect(page.get_by_text("the forecast decides")).to_be_visible()


def test_long_words_fit_a_phone(page):
    page.set_content(render_html(SHOWCASE + everywhere("w" * 400)))
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("asked", [False, True])
def test_remote_images_load_only_when_asked(page, requested, asked):
    page.set_content(render_html(SHOWCASE, remote_images=asked))
    assert requested == ["https://files.example/map.png"] * asked
    assert page.evaluate("[...document.images].map(i => i.naturalWidth)") == [280] * (2 + asked)


@pytest.mark.parametrize("has_policy", [True, False])
def test_the_policy_stops_markup_that_got_through(page, requested, has_policy):
    markup = "<script>document.title = 'ran'</script><img src='http://127.0.0.1/pixel.png'>"
    source = render_html([]).replace("<main>", markup)
    page.set_content(source if has_policy else source.replace("Content-Security-Policy", "none"))
    assert (page.title(), len(requested)) == (("Chat", 0) if has_policy else ("ran", 1))
