"""The kinds of page that the menu is made of. Each has three large lines over two small ones."""

from scoreboard.extras.canvas import CENTRE, LEFT, MEDIUM, RIGHT, SMALL, WIDTH, text, width

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from scoreboard.extras.canvas import Item
    from scoreboard.extras.menu import Menu

    Row = tuple[str, str, Callable[[], "Page"]]  # label, value, and what +5 opens

TOP_MS, PAGE_MS, COUNT_MS = 15_000, 30_000, 90_000


class Page:
    patience_ms = PAGE_MS
    steps = ("up", "down")  # what +1 and +2 do, if anything
    chooses = ""  # what a tap of +5 does,
    keeps = ""  # or else what a hold of it does
    leaves = "back"
    repeats = False  # whether a held +1 or +2 goes on stepping
    place = ""

    def __init__(self, menu: "Menu") -> None:
        self.menu = menu

    def body(self) -> "list[Item]":
        raise NotImplementedError

    def step(self, by: int) -> None:
        pass

    def choose(self) -> None:
        pass

    def keep(self, lane: int, at_ms: int) -> None:
        pass

    def outcome(self, lane: int) -> str:
        return self.keeps

    def back(self) -> None:
        self.menu.leave()


def line(number: int, label: str, value: str = "", marked: bool = False) -> "list[Item]":
    """One of the three large lines. If they do not both fit, the label gives way to the value."""
    split = WIDTH - width(value) - 4 if value else WIDTH
    items = [text(2 * number, label, MEDIUM, LEFT, 0, split, marked)]
    if value:
        items.append(text(2 * number, value, MEDIUM, RIGHT, split, WIDTH, marked))
    return items


def centred(number: int, words: str, marked: bool = False) -> "Item":
    return text(2 * number, words, MEDIUM, CENTRE, inverted=marked)


def foot(page: Page) -> "list[Item]":
    """What the keys do."""
    items = [text(7, "UNDO " + page.leaves, SMALL, RIGHT)]
    if page.steps[0]:
        items.append(text(6, "+1 %s  +2 %s" % page.steps, SMALL))
    if page.place:
        items.append(text(6, page.place, SMALL, RIGHT))
    if page.keeps:
        items.append(text(7, "Hold +5 to " + page.keeps, SMALL))
    elif page.chooses:
        items.append(text(7, "+5 " + page.chooses, SMALL))
    return items


def holding_foot(page: Page, lane: int, percent: int) -> "list[Item]":
    bar = text(7, "", SMALL, right=WIDTH * percent // 100, inverted=True)
    return [text(6, "Keep holding: " + page.outcome(lane), SMALL), bar]


class Notice(Page):
    steps = ("", "")
    chooses = "OK"

    def __init__(self, menu: "Menu", *lines: str) -> None:
        super().__init__(menu)
        self._lines = lines

    def body(self) -> "list[Item]":
        return [centred(number, words) for number, words in enumerate(self._lines)]

    def choose(self) -> None:
        self.back()


class Listing(Page):
    """Rows that each open a page. They are asked for afresh, since those pages change them."""

    chooses = "choose"

    def __init__(self, menu: "Menu", rows: "Callable[[], list[Row]]", title: str = "") -> None:
        super().__init__(menu)
        self._rows, self._title = rows, title
        self._at = self._first = 0

    def body(self) -> "list[Item]":
        rows, top = self._rows(), 1 if self._title else 0
        at, room = self._at % len(rows), 3 - top
        first = self._first = max(at - room + 1, min(self._first, at))
        self.place = "%d of %d" % (at + 1, len(rows))
        items = [centred(0, self._title)] if top else []
        for index in range(first, min(first + room, len(rows))):
            items += line(top + index - first, rows[index][0], rows[index][1], index == at)
        return items

    def step(self, by: int) -> None:
        self._at = (self._at + by) % len(self._rows())

    def choose(self) -> None:
        rows = self._rows()
        self.enter(rows[self._at % len(rows)][2]())

    def enter(self, page: Page) -> None:
        self.menu.open(page)


class Picker(Page):
    """One value at a time, between a title and a line of explanation. A hold keeps it."""

    steps = ("previous", "next")
    keeps = "save"
    repeats = True

    def __init__(
        self,
        menu: "Menu",
        title: str,
        values: "Sequence[Any]",
        current: object,
        describe: "Callable[[Any], tuple[str, str]]",
        save: "Callable[[Any, int], None]",
    ) -> None:
        super().__init__(menu)
        self._title, self._values, self._describe, self._save = title, list(values), describe, save
        self._at = self._values.index(current) if current in self._values else 0

    def body(self) -> "list[Item]":
        value, note = self._describe(self._values[self._at])
        return [centred(0, self._title), centred(1, value, True), centred(2, note)]

    def step(self, by: int) -> None:
        self._at = (self._at + by) % len(self._values)

    def keep(self, lane: int, at_ms: int) -> None:
        self.menu.leave()
        self._save(self._values[self._at], at_ms)
