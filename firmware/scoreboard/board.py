"""The whole board, one turn of its main loop at a time."""

from scoreboard import records
from scoreboard.controls import Controls, first_setup, match_terms
from scoreboard.journal import Journal
from scoreboard.keys import BOUNCE_MS, GAME, Debouncer
from scoreboard.lights import Lights
from scoreboard.recorder import Recorder
from scoreboard.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scoreboard.extras.menu import Menu
    from scoreboard.extras.parts import Parts
    from scoreboard.extras.roster import Roster
    from scoreboard.ports import KeyUser, Ports
    from scoreboard.server import Server

TICKS_MASK = (1 << 30) - 1  # MicroPython's ticks wrap here

# A save stalls the board, so the best moment for one is just after a press has been lit.
# The latest start leaves time for two worst-case erases inside the promised 2 s.
SAVE_EARLIEST_MS, SAVE_LATEST_MS, JUST_PRESSED_MS = 500, 950, 30
LONGEST_REST_MS = 1000
AFTER_MENU_MS = 700  # a press this soon was meant for the menu


class Board:
    """Resumes from flash, writing nothing. Call `step` until it says that it may rest."""

    def __init__(self, ports: "Ports") -> None:
        self.ports = ports
        self.now_ms = 0  # since the first step; unlike ticks, it never wraps
        self.settings = Settings(ports.flash)
        self.recorder = Recorder(Journal(ports.flash, ports.random), first_setup(self.settings))
        self.controls = Controls(self.recorder, self.settings, self._open_menu)
        self.lights = Lights(ports.strips, self.controls, self.settings)
        self._ticks_ms: int | None = None
        self._fitted = self.settings["lanes"]
        self._settings_since_ms: int | None = None  # since when a change has waited to be saved
        self._server: Server | None = None
        self._roster: Roster | None = None
        self._unfollowed = False  # the lights have a change that the other parts lack
        self.parts: Parts
        self.menu: Menu | None = None
        self._show_warning()
        self.lights.invalidate()

    def step(self, ticks_ms: int) -> bool:
        """Does the most urgent thing that there is to do. Returns whether more is waiting."""
        if self._ticks_ms is not None:
            self.now_ms += (ticks_ms - self._ticks_ms) & TICKS_MASK
        self._ticks_ms = ticks_ms
        now_ms, controls, lights = self.now_ms, self.controls, self.lights
        if self._server is None:
            lights.update(now_ms)
            if not lights.stale:
                self._load_the_rest()
            return True
        change = self._read_buttons()
        while change:
            self._keys.change(change[0], max(0, now_ms - change[1]))
            change = self._read_buttons()
        if self._keys.opening:
            self._keys.advance(now_ms)
        if controls.changed:
            controls.changed, self._unfollowed = False, True
            lights.invalidate()
        if now_ms >= lights.due_ms:
            lights.update(now_ms)
            if lights.stale:
                return True
        parts = self.parts
        if self._unfollowed:
            self._unfollowed = False
            parts.follow()
        # A key that has opened may yet prove to have been released then, so time waits for it.
        if now_ms >= controls.due_ms and not self._keys.opening:
            controls.advance(now_ms)
        if lights.test and lights.test.over(now_ms):
            self.end_test()
        if self.menu and self.menu.over(now_ms):
            self.close_menu()
        if self._unsaved():
            self._save_if_due(now_ms)
        if now_ms >= parts.due_ms and not controls.changed:
            parts.work(now_ms)
            return True
        return self._server.poll() or controls.changed or now_ms >= lights.due_ms

    def rest_ms(self) -> int:
        """How long after a `step` the next can wait, unless a key changes or USB brings a byte."""
        if self._server is None or self._server.sending:
            return 1
        opening = self._keys.opening
        due_ms = opening[0][1] + BOUNCE_MS if opening else self.controls.due_ms
        due_ms = min(due_ms, self.lights.due_ms, self.parts.due_ms)
        if self._unsaved():
            due_ms = min(due_ms, self._waiting_since_ms() + SAVE_LATEST_MS)
            if self.now_ms - self.controls.last_key_ms <= JUST_PRESSED_MS:
                due_ms = self.now_ms
        return max(1, min(due_ms - self.now_ms, LONGEST_REST_MS))

    def save(self) -> None:
        self.recorder.save(self.now_ms)
        self._settings_since_ms = None
        try:
            self.settings.save()
        except OSError:
            pass  # the change still holds until power-off
        self._show_warning()

    def start_test(self, game_held: bool = False) -> None:
        from scoreboard.extras.selftest import SelfTest

        self.lights.test, self.menu = SelfTest(self, game_held), None
        self.hand_keys_to(self.lights.test)

    def end_test(self) -> None:
        self.lights.test = None
        self.hand_keys_to(self.controls)

    def close_menu(self) -> None:
        if self.menu:
            self.menu, self.controls.deaf_until_ms = None, self.now_ms + AFTER_MENU_MS
            self.hand_keys_to(self.controls)

    def hand_keys_to(self, user: "KeyUser") -> None:
        self._keys.down, self._keys.up = user.down, user.up
        self.controls.wake(self.now_ms)

    def follow_settings(self) -> None:
        """Brings the game in hand into line with changed settings, as far as is fair to it."""
        controls, fitted = self.controls, self.settings["lanes"]
        if controls.game.winner is None:
            controls.amend(self.now_ms, **match_terms(self.settings, controls.game.setup))
        if fitted != self._fitted and not controls.game.begun:
            controls.amend(self.now_ms, lanes=fitted)
        self._fitted, controls.changed = fitted, True

    @property
    def roster(self) -> "Roster":
        if self._roster is None:
            from scoreboard.extras.roster import Roster

            self._roster = Roster(self.ports.flash)
        return self._roster

    def set_clock(self, utc: int, offset_minutes: int, source: int) -> None:
        self.recorder.set_clock(utc, offset_minutes, source, self.now_ms)
        self.parts.set_clock()

    def local_time(self) -> tuple[int, int, int, int, int] | None:
        from scoreboard.extras import dates

        known = self.recorder.clock(self.now_ms)
        return dates.from_seconds(known[0] + 60 * known[1])[:5] if known else None

    def set_local_time(self, year: int, month: int, day: int, hour: int, minute: int) -> None:
        """Players know no offset, so it stays what a PC last said, or else nil."""
        from scoreboard.extras import dates

        known = self.recorder.clock(self.now_ms)
        offset_minutes = known[1] if known else 0
        utc = dates.to_seconds(year, month, day, hour, minute) - 60 * offset_minutes
        self.set_clock(utc, offset_minutes, records.FROM_PLAYER)

    def warnings(self) -> list[str]:
        """What is wrong, worst first."""
        recorder, settings = self.recorder, self.settings
        conditions = (
            ("journal_newer", recorder.journal.newer),
            ("not_recording", not recorder.recording),
            ("settings_newer", settings.newer),
            ("settings_damaged", settings.damaged),
            ("journal_damaged", recorder.found_damage),
            ("nearly_full", recorder.journal.nearly_full),
        )
        return [name for name, holds in conditions if holds]

    def _load_the_rest(self) -> None:
        """Only once the pegs are lit. Keys come first, so that they wait in their queue."""
        buttons = self.ports.buttons
        self._keys = Debouncer(buttons.mask, self.controls.down, self.controls.up)
        self._read_buttons = buttons.read
        if buttons.mask == 1 << GAME:
            self.start_test(game_held=True)
        from scoreboard.extras.parts import Parts
        from scoreboard.server import Server

        self.parts = Parts(self)
        self._server = Server(self)

    def _open_menu(self) -> bool:
        if self.parts.display:
            from scoreboard.extras.menu import Menu

            self.menu = Menu(self)
            self.hand_keys_to(self.menu)
        return self.menu is not None

    def _show_warning(self) -> None:
        warnings = self.warnings()
        warning = warnings[0] if warnings else None
        if warning != self.lights.warning:
            self.lights.warning, self.controls.changed = warning, True

    def _unsaved(self) -> bool:
        return self.recorder.unsaved_since_ms is not None or self.settings.unsaved

    def _waiting_since_ms(self) -> int:
        since_ms = self.recorder.unsaved_since_ms
        if self._settings_since_ms is None and self.settings.unsaved:
            self._settings_since_ms = self.now_ms
        return min(ms for ms in (since_ms, self._settings_since_ms) if ms is not None)

    def _save_if_due(self, now_ms: int) -> None:
        quiet_ms, waited_ms = now_ms - self.controls.last_key_ms, now_ms - self._waiting_since_ms()
        good_moment = waited_ms >= SAVE_EARLIEST_MS and quiet_ms <= JUST_PRESSED_MS
        if (good_moment or waited_ms >= SAVE_LATEST_MS) and self.lights.latched():
            self.save()
