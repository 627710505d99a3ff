"""Looks after the display, the clock and the buzzer, whichever are there, between presses."""

from scoreboard import records
from scoreboard.extras.sounds import Sounds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from scoreboard.board import Board
    from scoreboard.extras.display import Display

DISPLAY_ADDRESS, CLOCK_ADDRESS = 0x3C, 0x68
_DISPLAY_EVERY_MS, _CLOCK_EVERY_MS = 1000, 10_000
_DO_NOTHING = b"\0\xe3"


class Parts:
    def __init__(self, board: "Board") -> None:
        self._board, self._bus, self._buzzer = board, board.ports.bus, board.ports.buzzer
        self._sounds = Sounds(board.controls)
        self.display: Display | None = None
        self.due_ms = self._display_due_ms = self._clock_due_ms = 0
        self._job: Iterator[None] | None = None
        self._has_clock = self._clock_is_behind = False

    def fitted(self) -> list[str]:
        return ["display"] * bool(self.display) + ["clock"] * self._has_clock

    def follow(self) -> None:
        """Call this once the lights show a change."""
        tune = self._sounds.take()
        if tune and self._board.settings["sound"] == "on":
            self._buzzer.play(tune)
        if self.display:
            self._job, self.due_ms, self._display_due_ms = None, 0, 0

    def set_clock(self) -> None:
        """Passes the board's time on to the clock, now or whenever it is next there."""
        self._clock_is_behind = True
        self._tend_clock(self._board.now_ms)

    def work(self, now_ms: int) -> None:
        """One short piece. Call it again while `due_ms` has come."""
        if now_ms >= self._clock_due_ms:
            self._tend_clock(now_ms)
        elif self._job or now_ms >= self._display_due_ms:
            self._tend_display(now_ms)
        self.due_ms = 0 if self._job else min(self._display_due_ms, self._clock_due_ms)

    def _tend_display(self, now_ms: int) -> None:
        if self._job is None:
            self._display_due_ms = now_ms + _DISPLAY_EVERY_MS
            self._job = self.display.update() if self.display else self._find_display()
        try:
            next(self._job)
        except StopIteration:
            self._job = None
        except OSError:
            self._job = self.display = None
            self._board.close_menu()

    def _find_display(self) -> "Iterator[None]":
        """Its code is loaded only if it answers, a module at a time, so that keys get a turn."""
        self._bus.write(DISPLAY_ADDRESS, _DO_NOTHING)
        for module in ("canvas", "screens"):
            __import__("scoreboard.extras." + module)
            yield
        from scoreboard.extras.display import Display

        self.display, self._display_due_ms = Display(self._board, self._bus, DISPLAY_ADDRESS), 0

    def _tend_clock(self, now_ms: int) -> None:
        self._clock_due_ms = now_ms + _CLOCK_EVERY_MS
        recorder = self._board.recorder
        try:
            if not self._has_clock:
                self._bus.write(CLOCK_ADDRESS, b"\0")
            from scoreboard.extras import clock

            reading, known = clock.read(self._bus, CLOCK_ADDRESS), recorder.clock(now_ms)
            if known and (self._clock_is_behind or not reading):
                clock.write(self._bus, CLOCK_ADDRESS, known[0], known[1])
                self._clock_is_behind = False
            elif reading and (not known or known[2] == records.FROM_CHIP):
                recorder.set_clock(reading[0], reading[1], records.FROM_CHIP, now_ms)
            self._has_clock = True
        except OSError:
            self._has_clock = False
