"""A class and the lesson maker, in real Chromium."""

import json
import re

from playwright.sync_api import expect

from monopoly_panel.formats.lessons import load_lesson
from tests.support.browser import button, click, heading, phone, play_to_the_end, projector, restart
from tests.support.classes import QUIZ
from tests.support.games import position
from tests.support.servers import monopoly_panel


def answer(page, typed):
    page.get_by_label("Your answer").fill(typed)
    click(page, "Check")


def test_a_class_from_its_qr_code_to_its_marks(visitor, tmp_path):
    with monopoly_panel(f"sqlite:///{tmp_path}/rooms.sqlite", "--lesson", QUIZ) as server:
        teacher, received = visitor(server.url), []
        click(teacher, "Teach a class", "Start class")
        link = teacher.get_by_text(re.compile(r"^http.*\?class=")).inner_text()
        pupil = visitor("about:blank", **phone())
        pupil.on(
            "websocket",
            lambda socket: socket.on("framereceived", lambda f: received.append(str(f))),
        )
        pupil.goto(link + "&view=projector")
        pupil.get_by_label("Your name").fill("=<i>রাফি")
        click(pupil, "Join")
        answer(pupil, "১/১১")
        expect(pupil.get_by_text("not equally likely")).to_be_visible()
        row = teacher.locator(".marks tbody tr")
        expect(row).to_have_text("=<i>রাফি✗")
        expect(teacher.get_by_text("8.33%")).to_have_count(0)
        click(teacher, "Show answers here", "Hide names")
        expect(row).to_have_text("Pupil 1✗ ১/১১")
        expect(teacher.get_by_text("রাফি")).to_have_count(0)
        click(teacher, "Show names")
        secrets = ("not equally likely", "8.33", "Three rolls", "List the ways", "Download marks")
        assert [text for text in secrets if text in str(received)] == ["not equally likely"]

        restart(server, teacher, pupil)
        answer(pupil, "1/12")
        expect(row.locator(".later")).to_have_count(1)
        teacher.get_by_label("Step").select_option(index=1)
        click(teacher, "Hold everyone here")
        wall = projector(teacher)
        click(pupil, "৳2,000")
        expect(wall.get_by_text("1 of 1 have answered.")).to_be_visible()
        click(wall, "Show the answers")
        expect(wall.locator(".tally")).to_contain_text(re.compile(r"৳2,000\s*1"))
        expect(wall.get_by_text("রাফি")).to_have_count(0)

        click(teacher, "Seat everyone", "Watch: Table 1")
        expect(wall.locator(".ranking")).to_contain_text("রাফি")
        for page in (teacher, pupil, wall):
            expect(page.get_by_text(re.compile(r"\d:\d\d left"))).to_be_visible()
        click(teacher, "Back to class", "End the games", "End them as they stand")
        expect(button(pupil, "৳4,000")).to_be_visible()
        with teacher.expect_download() as download:
            click(teacher, "Download marks")
        lines = download.value.path().read_text("utf-8-sig").splitlines()
        assert (lines[0][:5], lines[1].split(",")[0]) == ("name,", "'=<i>রাফি")
        click(teacher, "Delete the class", "Yes, delete")
        expect(pupil.get_by_text("There is no class with that code")).to_be_visible()


def test_a_teacher_sets_puzzles(visitor, server):
    teacher = visitor(f"{server.url}/app?screen=teach")
    click(teacher, "Clear the ticks")
    teacher.get_by_role("checkbox", name="Easy puzzles").check()
    click(teacher, "Start class")
    click(teacher, "Show answers here")
    expect(teacher.locator(".result b")).to_have_text(re.compile(r"\w\.$"))


def test_a_lesson_is_made_tried_and_downloaded(visitor, server):
    page = visitor(f"{server.url}/app?screen=course", reduced_motion="reduce")
    click(page, "Make a lesson")
    page.get_by_label("Stands on").select_option(index=36)
    page.get_by_label("Cash").fill("৯০০০")
    expect(button(page, "Undo")).to_be_enabled()
    click(page, "Moves", "Play the moves")
    expect(page.locator(".cash").first).to_have_text("৳9,000")
    page.get_by_label("First die").select_option("1")
    page.get_by_label("Second die").select_option("2")
    click(page, "Roll dice", "Buy", "Done", "Words")
    page.get_by_label("What the learner reads").fill("Buy {place(39)}.")
    expect(page.get_by_text("Buy Karwan Bazar.")).to_be_visible()
    page.reload()
    with page.expect_download() as download:
        click(page, "Download as TOML")
    assert load_lesson(download.value.path()).steps[0].afterwards.state.players[0].cash == 5000
    click(page, "Try it", "Roll dice", "Buy", "Finish")
    heading(page, "Make a lesson")


def test_a_skipped_lesson_is_not_done(visitor, server):
    page = visitor(f"{server.url}/app?screen=course")
    click(page, "Start: The long run")
    answer(page, "২.৫%")
    click(page, "Next", "Skip step")
    expect(page.get_by_text("Step 3 of 3")).to_be_visible()
    click(page, "Skip step")
    expect(page.get_by_text("2 of 3 steps skipped")).to_be_visible()


def test_on_a_phone_a_step_can_be_skipped_from_under_its_decision(visitor, server):
    page = visitor(f"{server.url}/app?lesson=4&step=3", **phone())
    click(page, "More", "Skip this step")
    expect(page.get_by_text("Step 4 of 6")).to_be_visible()


def test_a_pupil_reviews_a_finished_game_and_is_called_away(visitor, server, tmp_path):
    short = position(settings={"round_limit": 1, "auctions": False})
    (tmp_path / "short.json").write_text(json.dumps(short))
    teacher = visitor(f"{server.url}/app?screen=teach")
    click(teacher, "Start class")
    teacher.wait_for_url("**class=*")
    pupil = visitor(teacher.url, **phone(), reduced_motion="reduce")
    pupil.get_by_label("Your name").fill("Nila")
    click(pupil, "Join")
    teacher.get_by_label("Upload a scenario or a saved game").set_input_files(
        tmp_path / "short.json"
    )
    expect(teacher.get_by_label("Seats")).to_be_hidden()
    expect(teacher.locator(".marks tbody tr")).to_have_count(1)
    click(teacher, "Seat everyone")
    click(play_to_the_end(pupil), "Review")
    heading(pupil, "Worst decisions")
    click(teacher, "End the games")
    expect(pupil.locator(".lesson")).to_be_visible()


def test_a_board_that_only_illustrates_is_not_taken_for_one_that_is_behind(visitor, server):
    page, sent = visitor("about:blank"), []
    page.on(
        "websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(str(frame)))
    )
    page.goto(f"{server.url}/app?screen=course")
    click(page, "Make a lesson")
    expect(page.locator("[data-latest]")).to_be_attached()
    sent.clear()
    while sum("trips" in frame for frame in sent) < 2:
        page.wait_for_timeout(200)
    assert not any("redraw" in frame for frame in sent)


def test_a_teacher_renames_a_pupil_adds_a_lesson_and_frees_the_seat(visitor, server):
    teacher = visitor(f"{server.url}/app?screen=teach")
    teacher.get_by_label("Upload a lesson").set_input_files(QUIZ)
    expect(teacher.get_by_role("checkbox", name="A short quiz")).to_be_checked()
    click(teacher, "Start class")
    teacher.wait_for_url("**class=*")
    pupil = visitor(teacher.url, **phone())
    pupil.get_by_label("Your name").fill("Nila")
    click(pupil, "Join")
    click(teacher, "Nila")
    expect(name := teacher.get_by_label("Name", exact=True)).to_have_value("Nila")
    name.fill("Nilu")
    click(teacher, "Rename", "Add lessons")
    expect(pupil.get_by_text("Nilu · Monopoly class")).to_be_visible()
    teacher.get_by_role("checkbox", name="Two dice").check()
    click(teacher, "Add them")
    expect(teacher.locator(".marks tbody td")).to_have_count(6)
    click(teacher, "Give the seat to a new phone")
    expect(pupil.get_by_text("Your teacher has freed your seat")).to_be_visible()
    click(pupil, "Nilu")
    expect(pupil.get_by_text("Nilu · Monopoly class")).to_be_visible()
    click(teacher, "Back", "Continue: Monopoly class", "Delete the class", "Yes, delete")
    heading(teacher, "Teach a class")


def test_the_maker_takes_back_a_refused_choice_and_keeps_a_refused_text(visitor, server):
    page = visitor(f"{server.url}/app?screen=course")
    click(page, "Make a lesson")
    page.get_by_label("Owner", exact=True).select_option(index=1)
    (buildings := page.get_by_label("Buildings")).select_option(label="Hotel")
    expect(page.get_by_role("button", name="Kazipara, Brown, Owner")).to_be_visible()
    page.get_by_role("button", name="Kazipara").click()
    expect(buildings).to_have_value("None")
    buildings.select_option(label="Mortgaged")
    expect(warning := page.locator(".banner")).to_be_visible()
    expect(buildings).to_have_value("None")
    click(page, "Add player")
    expect(page.get_by_label("Player", exact=True)).to_have_value(re.compile(r"^3\."))
    page.get_by_label("Cash").fill("lots")
    expect(warning).to_contain_text("'lots'")
    expect(page.get_by_label("Cash")).to_have_value("lots")
    click(page, "Remove player")
    expect(page.get_by_label("Cash")).to_have_value("15000")


def test_a_teacher_corrects_a_lesson_that_is_closed_under_learn(visitor, server):
    teacher = visitor(f"{server.url}/app?screen=teach")
    click(teacher, "Clear the ticks")
    teacher.get_by_role("checkbox", name="Two dice").check()
    click(teacher, "Start class")
    teacher.wait_for_url("**class=*")
    pupil = visitor(teacher.url, **phone())
    pupil.get_by_label("Your name").fill("Nila")
    click(pupil, "Join")
    answer(pupil, "5 ways")
    expect(pupil.get_by_text("5 ways is too low.")).to_be_visible()
    second_tab = visitor(f"{server.url}/app?lesson=15", context=pupil.context)
    expect(button(second_tab, "Start: Two dice")).to_be_disabled()

    click(teacher, "Correct: 15. Two dice")
    teacher.get_by_label("Right answer").fill("prise(1)")
    click(teacher, "Download as TOML")
    expect(teacher.locator(".banner")).to_contain_text("Step 1, Right answer")
    expect(button(teacher, "Download it with the mistake")).to_be_visible()
    teacher.get_by_label("Right answer").fill("5")
    expect(teacher.get_by_text("✓ 5.")).to_be_visible()
    click(teacher, "Back to class", "Use the corrected lesson")
    expect(teacher.locator(".marks tbody td")).to_have_text(["✓", "", ""])

    click(pupil, "Next")
    answer(pupil, "1/11")
    click(pupil, "Menu", "My results", "Try my missed steps again")
    answer(pupil, "3/36")
    click(pupil, "Finish")
    heading(pupil, "Nila, you got 1 of 2 right first time.")
    teacher.locator(".marks tbody td").nth(1).click()
    teacher.get_by_label("Change the mark to").select_option(label="right first time")
    heading(pupil, "Nila, you got 2 of 2 right first time.")
    with teacher.expect_download() as download:
        click(teacher, "Download a report to print")
    assert "2 of 2 right first time" in download.value.path().read_text("utf-8")
