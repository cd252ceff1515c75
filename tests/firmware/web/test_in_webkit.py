"""The phones' main paths in Safari's engine."""

from functools import partial
from random import Random

import pytest

from firmware.device.options import DeviceOptions
from firmware.panel.text import say
from hal.parts import Button
from tests.support import webkit
from tests.support.bench_party import rest_a_finger, without_a_panel
from tests.support.phone_pages import asked_seat, broken_words, fits, hidden_choices
from tests.support.phones import ServedParty

NAMES = ("<img src=x>{n}", "小明", "Grandmother Wolfeschlege")
DECODES_A_CLIP = """fetch("/voice/en/blue").then((reply) => reply.arrayBuffer())
  .then((bytes) => new OfflineAudioContext(1, 1, 48000).decodeAudioData(bytes))
  .then((clip) => clip.duration)"""


@pytest.fixture(scope="module")
def new_window():
    if not webkit.is_installed():
        pytest.skip("the pages were not tested in WebKit (apt install webkit2gtk-driver xvfb xauth)")
    with webkit.webkit() as open_one:
        yield open_one


@pytest.fixture
def party():
    party = ServedParty(switch_on=False, options=DeviceOptions(names=NAMES))
    yield party
    party.cut_power()


def tap(party, page, selector):
    party.until(lambda: page.shows(selector))
    page.click(selector)


def let_in(party, page):
    party.until(lambda: page.shows("#number"))
    party.until(lambda: party.words.startswith(f"Phone {page.inner_text('#number')}"))
    party.approve()


def seated(party, page, seat, language="en"):
    page.goto(f"{party.server.address}join?lang={language}&phone={seat + 1}")
    tap(party, page, f'[data-seat="{seat}"]')
    let_in(party, page)
    party.until(lambda: page.shows("#playing"))
    return page


def answer(party, page, seat, option):
    """A tap that comes too soon after the last is made again."""
    ticket = party.game.seat_view(seat).ticket
    party.until(lambda: page.shows(f'[data-ticket="{ticket}"]'))
    click = f"""document.querySelectorAll('[data-ticket="{ticket}"] button')[{option}]?.click()"""
    party.until(lambda: party.game.seat_view(seat).ticket != ticket or page.evaluate(click))


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_a_whole_game_on_two_phones(party, new_window, language):
    party.choose("Phones", "On").press(Button.NEXT)
    party.start_game("court", 2)
    log, choices = party.store.unfinished(), Random(0)
    log.setup.options["rounds"] = 2
    party.device.runner.resume(log)
    pages = [seated(party, new_window(), seat, language) for seat in (0, 1)]
    while (seat := asked_seat(party, (0, 1))) is not None:
        page, view = pages[seat], party.game.seat_view(seat)
        party.until(partial(page.shows, f'[data-ticket="{view.ticket}"]'))
        page.wait_until("!document.querySelector('#question').getAnimations().length")
        assert (fits(page), hidden_choices(page), broken_words(page)) == (True, [], [])
        answer(party, page, seat, choices.randrange(len(view.question.options)))
    party.until(lambda: all(page.shows("#court .hopping") for page in pages))
    assert not any(page.shows('img[src="x"]') for page in pages)


@pytest.mark.parametrize("game", ["players 2", "tower build 2"])
def test_a_phone_comes_back_after_a_power_cut_and_corrects_a_call(party, new_window, game):
    party.choose("Phones", "On").press(Button.NEXT)
    page = seated(party.play(f"{game}; place high; wait 8"), new_window(), 0)
    party.cut_power()
    page.wait_until("document.querySelector('#offline').offsetHeight")
    party.resume().run(3)
    party.until(lambda: not page.shows("#offline"))
    assert party.state["turn"] == 1
    tap(party, page, "#question summary")
    answer(party, page, 0, 0)
    assert (party.state["turn"], fits(page)) == (0, True)


def test_a_phone_takes_a_seat_sees_its_hand_and_keeps_both_through_a_reload(party, new_window):
    party.choose("Phones", "On").press(Button.NEXT)
    party.start_game("court", 3)
    page, address = new_window(), f"{party.server.address}join?lang=en"
    page.goto(address)
    tap(party, page, '[data-seat="1"]')
    let_in(party, page)
    party.until(lambda: page.shows("#playing"))
    party.press(Button.NEXT)
    page.goto(address)
    party.until(lambda: page.shows("#hand .face-up"))
    assert all(say(card.name, "en") in page.inner_text("#hand") for card in party.game.seat_view(1).hand)
    assert fits(page)

    tap(party, page, "#toggle-set-up")
    let_in(party, page)
    party.until(lambda: page.shows("#add-name"))
    page.evaluate("document.querySelector('#add-name input').value = '小安'")
    page.click("#add-name button")
    party.until(lambda: "小安" in page.inner_text("#names"))


def test_a_phone_is_the_panel_with_taps_holds_and_the_voice(party, new_window):
    without_a_panel(party).start_game("circus", 2)
    page = new_window()
    page.goto(f"{party.server.address}panel?lang=en")
    tap(party, page, "#ask")
    party.until(lambda: page.shows("#press-now"))
    rest_a_finger(party)
    party.until(lambda: page.shows("#display"))

    page.hold('[data-button="next"]', down=True)
    party.until(lambda: "Paused" in page.inner_text("#display-words"))
    page.hold('[data-button="next"]', down=False)
    page.click('[data-button="undo"]')
    party.until(lambda: not party.device.panel.dialogs and not party.device.panel.keypad.any_held)
    assert fits(page)
    assert page.evaluate(DECODES_A_CLIP) > 0.1
