"""What a teacher leaves behind on a computer."""

from playwright.async_api import expect

from superply_protocol.messages.teachers import TeacherInvite
from tests.web.browsing import button


async def test_a_second_teachers_key_is_not_kept_because_the_first_stayed_signed_in(server, browse, sdk):
    admin = await sdk(server, key=server.admin_key)
    invited = await admin.request(TeacherInvite(name="Ms Vale"))
    page = await browse(server, f"teacher#key={server.admin_key}")
    stay = page.get_by_role("switch", name="Stay signed in on this computer")
    await stay.click()
    assert server.admin_key in await page.evaluate("JSON.stringify(localStorage)")
    await page.evaluate("key => { location.hash = `key=${key}` }", invited.key)
    await expect(stay).not_to_be_checked()
    assert await page.evaluate("localStorage.length") == 0


async def test_a_tab_left_open_does_not_put_back_the_key_that_signing_out_removed(server, browse):
    page = await browse(server, f"teacher#key={server.admin_key}")
    await page.get_by_role("switch", name="Stay signed in on this computer").click()
    other = await browse(server, "teacher", beside=page)
    await button(other, "Account").click()
    await button(other, "Sign out").click()
    await page.wait_for_function("() => localStorage.length === 0")
    await page.reload()
    await expect(button(page, "Account")).to_be_visible()
    assert await page.evaluate("localStorage.length") == 0
