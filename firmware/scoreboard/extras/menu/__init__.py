"""The menu: see docs/menu.md. It has the keys while it is open, and passes them to its top page.

Its keys are also the scoring keys, and a player may not notice that it is open. So taps only look
around, and it takes a hold of +5, which means nothing in play, to change anything but brightness.
"""

from scoreboard import keys
from scoreboard.controls import HOLD_MS
from scoreboard.extras.menu.pages import Page, centred, foot, holding_foot
from scoreboard.extras.menu.top import top_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scoreboard.board import Board
    from scoreboard.extras.canvas import Item

TICK_MS = 250  # between steps of a held +1 or +2, and of the bar that shows a hold of +5
REPEAT_AFTER_MS = 800
HINT_MS = 2000


class Menu:
    def __init__(self, board: "Board") -> None:
        self.board = board
        self._pages: list[Page] = [top_list(self)]
        self._last_ms = board.now_ms
        self._held: int | None = None
        self._since_ms = self._tick_ms = 0
        self._hint_until_ms = 0

    def down(self, key: int, at_ms: int) -> None:
        self.board.controls.wake(at_ms)
        self._last_ms, self._held, self._hint_until_ms = at_ms, None, 0
        if key >= keys.DEAL or not self._pages:
            self.close()
            return
        page, which = self._pages[-1], key & 3
        if which == keys.UNDO:
            page.back()
        elif which != keys.PLUS_5:
            page.step(-1 if which == keys.PLUS_1 else 1)
            self._hold(key, at_ms, REPEAT_AFTER_MS)
        elif page.keeps:
            self._hold(key, at_ms, TICK_MS)
        else:
            page.choose()

    def up(self, key: int, at_ms: int) -> None:
        if key == self._held and key & 3 == keys.PLUS_5:
            self._tick(key, at_ms)
            if self._held is not None:
                self._hint_until_ms = at_ms + HINT_MS
        if key == self._held:
            self._held = None

    def screen(self) -> "list[Item]":
        if not self._pages:
            return []
        page, held = self._pages[-1], self._held
        body = page.body()
        if held is not None and held & 3 == keys.PLUS_5:
            percent = 100 * (self._tick_ms - self._since_ms) // HOLD_MS
            return body + holding_foot(page, held >> 2, percent)
        if self.board.now_ms < self._hint_until_ms:
            body = [centred(0, "Hold +5 longer")] + [item for item in body if item[0] >= 2]
        return body + foot(page)

    def over(self, now_ms: int) -> bool:
        board, held = self.board, self._held
        if held is not None:
            # A key that has just opened is not reported until it has stopped bouncing.
            if now_ms >= self._tick_ms and board.ports.buttons.mask >> held & 1:
                self._tick(held, now_ms)
            board.controls.due_ms = min(board.controls.due_ms, self._tick_ms)
        return not self._pages or now_ms - self._last_ms >= self._pages[-1].patience_ms

    def open(self, page: Page) -> None:
        self._pages.append(page)

    def leave(self) -> None:
        self._pages.pop()

    def replace(self, page: Page) -> None:
        self._pages[-1] = page

    def close(self) -> None:
        self._pages, self._held = [], None

    def change(self, name: str, value: object) -> None:
        self.board.settings.change({name: value})
        self.board.follow_settings()

    def _hold(self, key: int, at_ms: int, wait_ms: int) -> None:
        self._held, self._since_ms, self._tick_ms = key, at_ms, at_ms + wait_ms

    def _tick(self, key: int, now_ms: int) -> None:
        page = self._pages[-1]
        self._tick_ms, self.board.controls.changed = now_ms + TICK_MS, True
        if key & 3 != keys.PLUS_5:
            if page.repeats:
                page.step(-1 if key & 3 == keys.PLUS_1 else 1)
            else:
                self._held = None
        elif now_ms - self._since_ms >= HOLD_MS:
            self._held, self._last_ms = None, now_ms
            page.keep(key >> 2, now_ms)
        else:
            self._tick_ms = min(self._tick_ms, self._since_ms + HOLD_MS)
