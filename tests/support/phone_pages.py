"""A browser context for each player, on the real server. Time moves only when the test says so."""

from tests.support.phones import ServedParty

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}


def fits(page):
    """Nothing is wider than the screen, and a long name stays clear of the button beside it."""
    return page.evaluate("""[document.documentElement, document.querySelector("h1")].every(
      box => box.scrollWidth <= box.clientWidth)""")


def hidden_choices(page):
    """Those that a finger cannot reach without scrolling."""
    return page.evaluate("""[...document.querySelectorAll("#question button")].filter((button) => {
      const { left, right, bottom } = button.getBoundingClientRect();
      return !button.contains(document.elementFromPoint((left + right) / 2, bottom - 2));
    }).map((button) => button.textContent)""")


def broken_words(page):
    """Words of a name that run over two lines."""
    return page.evaluate("""[...document.querySelectorAll(".name, .figure figcaption bdi")].flatMap((node) =>
      [...node.textContent.matchAll(/\\p{L}+/gu)].filter(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(node.firstChild, index);
        range.setEnd(node.firstChild, index + word.length);
        return new Set([...range.getClientRects()].map(({ top }) => top)).size > 1;
      }).map(([word]) => word))""")


def asked_seat(party, seats):
    for _ in range(400):
        if party.game.table_view().scene == "result":
            return None
        if asked := [seat for seat in seats if party.game.seat_view(seat).question]:
            party.run(0.1)  # until the next drawing
            return asked[0]
        party.run(0.5)
    raise AssertionError(f"no phone is asked: {party.words}")


class BrowserParty(ServedParty):
    def until_shown(self, page, selector):
        self.until(page.locator(selector).first.is_visible)

    def join(self, page, seat, query=""):
        page.goto(f"{self.address}join{query}")
        self.until_shown(page, f'[data-seat="{seat}"]')
        page.click(f'[data-seat="{seat}"]')
        self.confirm(page)
        self.until_shown(page, "#playing")
        return page

    def confirm(self, page):
        self.until_shown(page, "#number")
        self.until(lambda: self.words.startswith(f"Phone {page.inner_text('#number')}"))
        self.approve()

    def tap(self, page, seat, option):
        """Answers the seat's open question. A tap that comes too soon after the last is made again."""
        ticket = self.game.seat_view(seat).ticket
        choice = f'[data-ticket="{ticket}"] button >> nth={option}'
        self.until_shown(page, choice)

        def taken():
            if self.game.seat_view(seat).ticket != ticket:
                return True
            page.locator(choice).evaluate_all("buttons => buttons.forEach((each) => each.click())")
            return False

        page.click(choice)
        self.until(taken)
