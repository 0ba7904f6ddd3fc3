"""Opening pages, and the things that a student does on them."""

from urllib.parse import urlsplit

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

SCHOOL = "school.test"
"""Chromium is told that this is loopback. Unlike `localhost`, it is not a secure context."""
PATIENCE_MS = 30_000
PHONE = (360, 700)
SMALL_CHROMEBOOK = (1024, 600)
CHROMEBOOK = (1366, 768)
PROJECTOR = (1920, 1080)


class Windows:
    """Pages that are closed together, which fails if anything went wrong in them."""

    def __init__(self, browser):
        self._faults = []
        self._browser = browser
        self._devices = []

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for device in self._devices:
            await device.close()
        assert not self._faults, self._faults

    async def open(self, server, path="", *, size=CHROMEBOOK, beside=None, before=None, **settings):
        """`before` is awaited with the page, ahead of loading it."""
        device = beside.context if beside else await self._new_device(size, settings)
        page = await device.new_page()
        if before:
            await before(page)
        await page.goto(f"http://{SCHOOL}:{server.port}/{path}")
        return page

    async def _new_device(self, size, settings):
        viewport = {"width": size[0], "height": size[1]}
        device = await self._browser.new_context(
            viewport=viewport, **{"reduced_motion": "reduce", **settings}
        )
        device.set_default_timeout(PATIENCE_MS)
        device.on("weberror", lambda thrown: self._faults.append(thrown.error.stack or thrown.error.message))
        device.on("console", self._logged)
        device.on("request", self._requested)
        self._devices.append(device)
        return device

    def _logged(self, message):
        if "Content Security Policy" in message.text:
            self._faults.append(message.text)

    def _requested(self, request):
        if urlsplit(request.url).hostname not in (SCHOOL, "127.0.0.1", None):
            self._faults.append(f"Asked another host for {request.url}")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def item(page, widget, number):
    return page.locator(f'.widget[data-key="{widget}"] .item[data-key="{number}"]')


async def join_as(page, name):
    """Answer the question that a match's link leads to."""
    await expect(page.get_by_role("heading", name="What is your name?")).to_be_visible()
    await page.get_by_label("Your name").fill(name)
    await page.keyboard.press("Enter")
    await expect(page.locator(".seats")).to_be_visible()
    return page


async def caught_up(page, client, match):
    """Wait until the page shows the version that the Python client has."""
    await page.wait_for_selector(f'.table[data-version="{client.matches[match].version}"][aria-busy="false"]')


async def make_move(page, table, offer, picks=(), fields=None):
    """Take up an offer of `table` with the mouse and the keyboard."""
    offered = table.offer(offer)
    form = page.locator(f'.offer[data-key="{offer}"]')
    for number in picks:
        # Near the top, which is all that shows of a card in a pile.
        await item(page, offered.pick.widget, number).click(position={"x": 14, "y": 8}, force=True)
    for field in offered.fields:
        if field.name in (fields or {}):
            box = form.locator(f'[name="{field.name}"]')
            await (box.select_option if field.choices else box.fill)(fields[field.name])
    rivals = [
        other for other in table.offers if picks and other.pick and other.pick.widget == offered.pick.widget
    ]
    if not (len(rivals) == 1 and offered.pick.max == 1 and not offered.fields):
        await form.locator("> button").click(force=True)


async def serious_violations(page):
    """What axe finds serious or critical on the page as it stands."""
    # To preload style sheets axe would copy them into the page, which the Content-Security-Policy forbids.
    options = {"preload": False, "resultTypes": ["violations"]}
    # Loading axe, and sending back what passed, would each cost more than the check itself.
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(Axe().axe_script)
    found = await page.evaluate("async options => (await axe.run(options)).violations", options)
    return [
        (violation["id"], [node["html"][:160] for node in violation["nodes"][:3]])
        for violation in found
        if violation["impact"] in ("serious", "critical")
    ]


async def spills_sideways(page):
    return await page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")


async def assert_usable(page):
    """Nothing serious for axe, and nothing off the side of the screen."""
    assert await serious_violations(page) == []
    assert not await spills_sideways(page)


async def against_ana(server, browse, sdk, game, options=None, *, name="Bo", path="", **device):
    """A page in seat 1, which moves first, against a Python client. Returns both, and the match."""
    ana = await sdk(server, "Ana")
    made = await ana.create(game, {"first": 1, **(options or {})}, seats=["me", "open"])
    page = await join_as(
        await browse(device.pop("through", server), f"{path}#code={made.code}", **device), name
    )
    await ana.wait_for(made.match, lambda table: table.status == "playing")
    return page, ana, made.match
