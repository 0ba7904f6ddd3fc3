"""Signing in and out, colleagues, and a classroom's settings."""

from playwright.async_api import expect

from superply_protocol.messages.classrooms import ClassroomList
from superply_protocol.messages.teachers import TeacherInvite
from tests.web.browsing import assert_usable, button
from tests.web.teaching import names_under, open_console, signed_out, students_sheet, visit


async def test_a_pasted_link_signs_in_and_outlasts_the_tab_only_on_request(server, browse, sdk):
    admin = await sdk(server, key=server.admin_key)
    link = (await admin.request(TeacherInvite(name="Mr. Oh"))).link
    page = await browse(server, "teacher#key=not-a-key")
    await expect(page.get_by_text("That link does not work any more")).to_be_visible()
    await assert_usable(page)
    await page.get_by_label("Your link or key").fill(f" {link} ")
    await page.keyboard.press("Enter")
    await expect(button(page, "Get the code")).to_be_visible()
    await expect(page.get_by_role("link", name="Teachers")).to_have_count(0)

    other = await browse(server, "teacher", beside=page)
    await expect(button(other, "Sign in")).to_be_visible()
    await page.get_by_role("switch", name="Stay signed in").click()
    await other.reload()
    await button(other, "Account").click()
    await assert_usable(other)
    await button(other, "Sign out").click()
    await expect(button(other, "Sign in")).to_be_visible()
    assert link.split("=")[1] not in await other.evaluate("JSON.stringify([sessionStorage, localStorage])")


async def test_the_admin_invites_a_teacher_replaces_their_link_and_revokes_them(server, browse):
    page = await browse(server, f"teacher#key={server.admin_key}")
    await visit(page, "Teachers")
    await page.get_by_label("Teacher’s name").fill("<b>Bo</b>")
    await button(page, "Invite").click()
    line = page.locator("li", has_text="<b>Bo</b>")
    first = await line.locator("input").input_value()
    await assert_usable(page)
    invited = await browse(server, first.rpartition("/")[2])
    await expect(button(invited, "Get the code")).to_be_visible()

    await button(line, "New link").click()
    await button(page, "Make a new link").click()
    await expect(button(invited, "Sign in")).to_be_visible()
    await expect(line.locator("input")).not_to_have_value(first)
    await invited.goto(await line.locator("input").input_value())
    await expect(button(invited, "Get the code")).to_be_visible()

    await button(line, "Revoke").click()
    await button(page.locator("dialog"), "Revoke").click()
    await expect(button(invited, "Sign in")).to_be_visible()
    await expect(line).to_have_count(0)


async def test_a_class_is_renamed_shared_and_deleted(server, browse, sdk):
    admin = await sdk(server, key=server.admin_key)
    colleague = await sdk(server, key=(await admin.request(TeacherInvite(name="=1+1"))).key)
    console = await open_console(server, browse, sdk, roster=[], page="settings")
    page = console.page

    async def shared():
        return [entry.name for entry in (await colleague.request(ClassroomList())).classrooms]

    await page.get_by_label("Name of the class").fill("<i>5B</i>")
    await console.press("Save")
    await expect(page.locator("h1")).to_have_text("<i>5B</i>")
    await page.get_by_label("Add a co-teacher").select_option(colleague.player)
    await console.press("Add")
    await expect(page.locator(".lines-of b", has_text="=1+1")).to_be_visible()
    assert await shared() == ["<i>5B</i>"]
    await assert_usable(page)
    await button(page.locator("li", has_text="=1+1"), "Take off").click()
    await console.press("Take off")
    await console.no_dialog()
    assert await shared() == []

    await console.flip("Give out made-up names")
    await expect(page.get_by_role("switch", name="Give out made-up names")).to_be_checked()
    student = await console.enter("Typed Name")
    assert student.name != "Typed Name"
    await page.get_by_role("link", name="All classes").click()
    await expect(button(page, "New class")).to_be_visible()
    await assert_usable(page)
    await console.press("Back to the lesson")
    await expect(names_under(page, "Waiting")).to_have_text([student.name])

    await console.visit("Settings")
    path, _ = await console.download("Download its records")
    assert [row[0] for row in students_sheet(path)] == [student.name]
    await console.press("Delete the class…", "Delete for good")
    await signed_out(student)
    await expect(button(page, "Get the code")).to_be_visible()
    assert (await console.teacher.request(ClassroomList())).classrooms == []
