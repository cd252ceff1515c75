"""Whole games on phones 360 pixels wide, each player in a browser context of their own."""

import tarfile
from random import Random

import pytest
from playwright.sync_api import expect

from firmware.device.options import DeviceOptions
from firmware.panel.text import say
from firmware.sim.radio import PretendRadio
from firmware.web.listening import LOOPBACK, local_name
from hal.parts import Button
from tests.firmware.storage.disks import SAMPLES
from tests.support.bench_party import PretendFitter
from tests.support.phone_pages import PHONE, BrowserParty, asked_seat, broken_words, fits, hidden_choices

MARKUP = "<img src=x>{n}"
NAMES = (MARKUP, "小明", "Grandmother Wolfeschlege")


@pytest.fixture
def party():
    party = BrowserParty(options=DeviceOptions(names=NAMES))
    yield party
    party.cut_power()


def overlap(page, one, other):
    a, b = (page.locator(each).first.bounding_box() for each in (one, other))
    return all(
        a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize(("language", "players"), [("en", 4), ("zh-TW", 2)])
def test_a_whole_game_with_no_press_at_the_panel(party, new_page, language, players):
    """Ten rounds are the shortest game for points, so the test lets the rules end it after two."""
    party.start_game("court", players)
    log = party.store.unfinished()
    log.setup.options["rounds"] = 2
    party.device.runner.resume(log)
    tv = new_page(viewport={"width": 1280, "height": 720})
    tv.goto(f"{party.address}?lang={language}")
    expect(tv.locator("#join img")).to_be_visible()
    party.until_shown(tv, "#court")
    assert not overlap(tv, "#join", "#court")
    pages = [party.join(new_page(**PHONE), seat, f"?lang={language}") for seat in range(players)]
    expect(tv.locator("#join")).to_be_hidden()
    choices = Random(players)
    while (seat := asked_seat(party, range(players))) is not None:
        page, view = pages[seat], party.game.seat_view(seat)
        expect(page.locator("#hand figcaption")).to_have_text(
            [say(card.name, language) for card in view.hand]
        )
        expect(tv.locator("#court h2")).to_have_text(say(view.question.title, language, whole_names=True))
        party.until_shown(page, f'[data-ticket="{view.ticket}"]')
        assert (fits(page), hidden_choices(page), broken_words(page), broken_words(tv)) == (True, [], [], [])
        expect(pages[seat - 1].locator("#busy")).to_contain_text(page.inner_text("#me .name"))
        party.tap(page, seat, choices.randrange(len(view.question.options)))
    party.run(0.2)
    winner = party.game.summary().winners[0]
    for page in (tv, *pages):
        expect(page.locator("#court .hopping").first).to_have_text(
            party.device.public_view()["game"]["players"][winner]["name"][language]
        )
        assert (fits(page), page.locator('img[src="x"]').count()) == (True, 0)
    assert tv.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_reload_and_a_power_cut_bring_the_hand_back_and_no_connection_means_no_hand(party, new_page):
    party.start_game("court", 2)
    pages = [party.join(new_page(**PHONE), seat) for seat in (0, 1)]
    asked_seat(party, (0, 1))
    page, cards = pages[0], [say(card.name, "en") for card in party.game.seat_view(0).hand]
    page.reload()
    party.until_shown(page, "#hand")
    expect(page.locator("#hand figcaption")).to_have_text(cards)
    page.get_by_role("button", name="Hide").click()
    assert not any(card in page.inner_html("#hand") for card in cards)
    page.reload()
    party.until_shown(page, "#hand .face-down")
    assert not any(card in page.inner_html("#hand") for card in cards)
    page.get_by_role("button", name="Show").click()

    party.cut_power()
    expect(page.locator("#offline")).to_be_visible()
    assert page.inner_html("#hand") == ""
    party.resume()
    party.until_shown(page, "#hand")
    expect(page.locator("#hand figcaption")).to_have_text(cards)


@pytest.mark.parametrize(("language", "resume"), [("en", "Resume last game"), ("zh-TW", "繼續上一局")])
def test_after_a_power_cut_phones_and_the_tv_say_to_resume(party, new_page, language, resume):
    party.start_game("court", 3)
    page, tv = (
        party.join(new_page(**PHONE), 0, f"?lang={language}"),
        new_page(viewport={"width": 1280, "height": 720}),
    )
    party.cut_power()
    party.plug_in()
    tv.goto(f"{party.address}?lang={language}")
    party.until(lambda: resume in page.inner_text("#joining"))
    expect(tv.locator("#hint")).to_contain_text(resume)
    assert not any(overlap(tv, "#join", each) for each in ("#words", "#players", "#ring"))


def test_the_jail_leaves_the_name_clear(party, new_page):
    party.start_game("court", 2)
    page = party.join(new_page(**PHONE), 0)
    party.autoplay(1)
    while party.game.table_view().scene != "verdict":
        party.run(0.2)
        if view := party.game.seat_view(0).question and party.game.seat_view(0):
            party.game.answer(0, view.ticket, 0)
    party.autoplay(None)
    party.until_shown(page, ".jailed")
    assert page.locator(".jailed").evaluate("""jail => {
      const { height, boxSizing, borderTopWidth } = getComputedStyle(jail, "::after");
      const bars = parseFloat(height) + (boxSizing === "border-box" ? 0 : 2 * parseFloat(borderTopWidth));
      return jail.querySelector("bdi").offsetTop >= bars;
    }""")


def test_each_numbered_tab_keeps_its_own_seat_through_a_change_of_language(party, new_page):
    party.start_game("court", 2)
    first = party.join(new_page(**PHONE), 0)
    second = party.join(first.context.new_page(), 1, "?phone=2")
    second.click("#language")
    second.reload()
    party.until_shown(second, "#playing")
    assert (second.inner_text("#me .name"), second.inner_text("#language")) == ("小明", "English")


def test_a_request_outlasts_a_reload_and_one_lost_in_a_power_cut_is_told(party, new_page):
    party.start_game("court", 2)
    page = new_page(**PHONE)
    page.goto(f"{party.address}join")
    party.until_shown(page, "[data-seat]")
    page.click('[data-seat="0"]')
    party.until_shown(page, "#number")
    number = page.inner_text("#number")
    page.goto("about:blank")
    party.until(lambda: not party.line.views)
    page.goto(f"{party.address}join")
    party.until_shown(page, "#number")
    assert page.inner_text("#number") == number
    party.cut_power()
    party.resume()
    party.until(lambda: "restarted" in page.inner_text("main"))
    page.get_by_role("button", name="OK").click()
    expect(page.locator("#request")).to_be_hidden()


def test_a_seated_phone_plays_a_video_to_stay_awake_until_the_result(party, new_page):
    party.start_game("court", 2)
    page = party.join(new_page(**PHONE), 0)
    playing = "video => !video.paused && video.currentTime > 0 && video.videoWidth > 0"
    party.until(lambda: page.locator("#awake").evaluate(playing))
    assert page.locator("#awake").bounding_box() == {"x": 0, "y": 0, **PHONE["viewport"]}
    party.game.end_early()
    party.until(lambda: page.locator("#awake").evaluate("video => video.paused"))


def test_a_phone_whose_socket_keeps_failing_is_offered_the_devices_name(party, new_page):
    page = new_page(**PHONE)
    page.route_web_socket("**/phone/socket", lambda socket: socket.close())
    page.goto(f"{party.address}join")
    expect(page.locator("#by-name")).to_have_attribute(
        "href", party.address.replace(LOOPBACK, local_name()) + "join"
    )
    expect(page.locator("#wrong-network")).to_be_hidden()
    party.cut_power()
    expect(page.locator("#wrong-network")).to_be_visible()


def test_a_double_tap_does_not_answer_the_next_question(party, new_page):
    party.start_game("court", 2, cards="printed")
    page = party.join(new_page(**PHONE), 0)
    while not party.game.seat_view(0).question:
        party.press(Button.NEXT)
        party.run(3)
    party.until_shown(page, f'[data-ticket="{party.game.seat_view(0).ticket}"]')
    taps = page.evaluate("""() => {
      let sent = 0;
      WebSocket.prototype.send = () => sent++;
      for (const _ of [1, 2]) document.querySelector("#question button").click();
      return sent;
    }""")
    assert taps == 1


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_in_circus_puppy_a_phone_shows_its_dogs_and_corrects_a_call(party, new_page, language):
    party.play("players 3")
    page = party.join(new_page(**PHONE), 0, f"?lang={language}")

    def shows(points, dogs, result):
        party.until(lambda: page.locator("#standing .facts b").all_inner_texts() == [points, dogs, result])
        assert (page.locator("#standing .dogs svg").count(), fits(page)) == (int(dogs), True)

    party.play("place high; wait 6")
    shows("3", "5", "−2")
    page.click("#question summary")
    party.tap(page, 0, 0)
    shows("0", "6", "−6")
    assert party.scores == [0, 0, 0]


def test_a_cards_points_are_given_on_the_page(party, new_page):
    party.play("players 3")
    page = party.join(new_page(**PHONE), 0)
    party.play("stagecard high 3; wait 1; place high; wait 1")
    for label in ("Points", "小明", "+4"):
        button = page.locator("#question").get_by_role("button", name=label, exact=True)
        party.until(button.is_visible)
        page.wait_for_timeout(450)  # or it would be taken for a double tap
        button.click()
    party.until(lambda: party.scores[1] == 4)


def test_both_languages_have_every_line(party, new_page):
    page = new_page()
    page.goto(f"{party.address}join")
    words = page.evaluate("""async () => {
      const { withCourtWords } = await import("/shared/court-words.js");
      return withCourtWords((await import("/phone/words.js")).default);
    }""")
    assert set(words["en"]) == set(words["zh-TW"])


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_set_up_from_a_phone(new_page, tmp_path, language):
    options = DeviceOptions(radio=(radio := PretendRadio()), fitter=PretendFitter())
    party = BrowserParty(scratch=tmp_path, options=options)
    page = new_page(**PHONE)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{party.address}join?lang={language}")
    party.until_shown(page, "#toggle-set-up")
    page.click("#toggle-set-up")
    party.confirm(page)
    party.until_shown(page, "#set-up")
    for part in page.locator("#set-up details:not([open]) summary").element_handles():
        part.click()

    page.fill("[name=typed]", "n" * 25)
    page.keyboard.press("Enter")
    party.until(lambda: "24" in page.inner_text("#add-name output"))
    assert page.input_value("[name=typed]") == "n" * 25
    for field, shown in (("typed", "#names bdi"), ("words", "#forfeits bdi")):
        page.fill(f"[name={field}]", MARKUP)
        page.keyboard.press("Enter")
        party.until_shown(page, shown)
        assert (page.inner_text(shown).startswith(MARKUP), page.input_value(f"[name={field}]")) == (True, "")
    page.click("#names button")
    party.until(lambda: party.store.settings()["names"] == [])
    page.select_option("[name='court.timer_s']", index=1)
    party.until(lambda: party.store.settings().get("court.timer_s") == 10)
    party.until_shown(page, "#networks button")
    page.get_by_role("button", name="Pretend café").click()
    page.click("#join-network button")
    party.until(lambda: radio.now.network == "Pretend café")
    with page.expect_download() as download:
        page.click('[data-download="backup.tgz"]')
    assert (tarfile.is_tarfile(download.value.path()), fits(page)) == (True, True)
    party.cut_power()


@pytest.mark.parametrize(("language", "refusal"), [("en", "not a Ringmaster backup"), ("zh-TW", "這不是")])
def test_a_phone_restores_a_backup_only_after_asking(new_page, tmp_path, language, refusal):
    party, page, answers = BrowserParty(scratch=tmp_path), new_page(**PHONE), [False, True]
    page.on("dialog", lambda dialog: dialog.accept() if answers.pop(0) else dialog.dismiss())
    page.goto(f"{party.address}join?lang={language}")
    party.until_shown(page, "#toggle-set-up")
    page.click("#toggle-set-up")
    party.confirm(page)
    party.until_shown(page, "#set-up")
    page.click('summary[data-say="restore"]')
    page.set_input_files("#backup", SAMPLES / "trace-1.csv")
    expect(page.locator("#restore-news")).to_contain_text(refusal)
    for agreed in (False, True):
        page.set_input_files("#backup", SAMPLES / "ringmaster-1.db")
        expect(page.locator("#backup")).to_have_value("")
        assert (party.upload.agreed, fits(page)) == (agreed, True)
    party.cut_power()
