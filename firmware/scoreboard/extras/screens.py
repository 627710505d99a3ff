"""What the display shows while the menu is closed: see docs/display.md.

Each lane has a column, with its name and score on top and a band of two pages below for the news.
Nothing is measured here, to keep it quick; the tests check that the widest values fit.
"""

from cribbage import match
from cribbage.game import Game, skunk_lines
from scoreboard import cues
from scoreboard.extras.canvas import CENTRE, HUGE, LARGE, MEDIUM, NARROW, RIGHT, SMALL, Item, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scoreboard.board import Board
    from scoreboard.extras.selftest import SelfTest

NOTE_MS = 3000
WARNING_MS, WARNING_EVERY_MS = 4000, 12_000
WARNINGS = {
    "journal_newer": ("Games are not being saved", "Update the board from a PC"),
    "not_recording": ("Games are not being saved", "Sync the board with a PC"),
    "settings_newer": ("Settings cannot be read", "Update the board from a PC"),
    "settings_damaged": ("Settings were lost", "Check them in the MENU"),
    "journal_damaged": ("Some moves may be lost", "Check the scores, play on"),
    "nearly_full": ("Memory is nearly full", "Sync the board with a PC"),
}

_COLUMNS = {2: ((0, 61), (65, 126)), 3: ((0, 40), (43, 83), (86, 126))}
_UNNAMED = ("Lane 1", "Lane 2", "Lane 3")
_STAGES = ("play", "hands", "crib")
_CRIB_TAG, _STAGE_LEFT, _STAGE_RIGHT = 23, 48, 78


def screen(board: "Board") -> list[Item]:
    if board.lights.test:
        return _self_test(board.lights.test, board.now_ms)
    game, cue = board.controls.game, board.controls.cue
    if cue:
        if cue.kind == cues.COUNTDOWN:
            return _countdown(cue.until_ms - board.now_ms)
        if cue.kind == cues.TALLY:
            return _games_won(board, game)
    if game.winner is not None:
        return _result(board, game)
    return _play(board, game) if game.begun else _ready(board, game)


def _ready(board: "Board", game: Game) -> list[Item]:
    setup, notes = game.setup, []
    if game.dealer is not None:
        notes.append("Crib: " + _name(board, game.dealer))
    notes.append("%d players" % setup.lanes)
    if setup.match_to or any(setup.tally):
        notes.append(_standing(game))
    if board.recorder.sitting.aside:
        notes.append("UNDO brings back last game")
    notes.append("Peg to start, or press MENU")
    items = _scores(board, game, False)
    items += _news(board, 5) or [text(5, "Game to %d" % setup.target, MEDIUM, CENTRE)]
    items.append(_in_turn(board, notes))
    return items


def _play(board: "Board", game: Game) -> list[Item]:
    two = game.setup.lanes == 2
    items, news = _scores(board, game, two), _news(board, 6 if two else 5)
    items += news or _distances(game, board.controls.open_lane)
    if game.dealer is not None or game.marked:
        stage = _STAGES[game.stage]
        if not two:
            if game.dealer is not None:
                items.append(text(7, "Crib: " + _name(board, game.dealer), SMALL, right=92))
            items.append(text(7, stage, SMALL, CENTRE, 96, inverted=game.stage > 0))
        elif not news:
            items.append(text(6, stage, SMALL, CENTRE, _STAGE_LEFT, _STAGE_RIGHT, game.stage > 0))
    return items


def _distances(game: Game, open_lane: int | None) -> list[Item]:
    """Under each score, the open move, or else the holes to game and to get past the skunk line."""
    lanes, target = game.setup.lanes, game.setup.target
    safe, items = skunk_lines(target)[-1] + 1, []
    for lane in range(lanes):
        left, right = near, far = _COLUMNS[lanes][lane]
        page, align, skunk = 5, CENTRE, "skunk %d"
        if lanes == 2:  # the two sides hug the edges, leaving the middle to the stage
            page, align, skunk = 6, RIGHT * lane, "%d to skunk"
            near, far = (_STAGE_RIGHT + 3, right) if lane else (left, _STAGE_LEFT - 3)
        move = game.last_move(lane) if lane == open_lane else None
        if move:
            items.append(text(page, "%+d" % move.points, MEDIUM, CENTRE, near, far, True))
            continue
        score = game.scores[lane]
        items.append(text(page, "%d to go" % (target - score), SMALL, align, near, far))
        if score < safe:
            items.append(text(page + 1, skunk % (safe - score), SMALL, align, left, right))
    return items


def _result(board: "Board", game: Game) -> list[Item]:
    items = _scores(board, game, False)
    items += _news(board, 5) or _verdicts(game)
    notes = [_standing(game), "Hold GAME for a new game"]
    cue = board.controls.cue
    items.append(_in_turn(board, notes[1:] if cue and cue.kind == cues.LOCKED else notes))
    return items


def _verdicts(game: Game) -> list[Item]:
    two, items = game.setup.lanes == 2, []
    for lane, skunk in enumerate(game.skunks()):
        left, right = _COLUMNS[game.setup.lanes][lane]
        if lane == game.winner:
            won = "Wins" if match.match_winner(game) is None else "Match"
            items.append(text(5, won, MEDIUM, CENTRE, left, right, True))
        elif skunk == 2:
            items.append(text(5, "Double", SMALL, CENTRE, left, right))
            items.append(text(6, "skunk", SMALL, CENTRE, left, right))
        elif skunk:
            items.append(text(5, "Skunked" if two else "Skunk", MEDIUM, CENTRE, left, right))
    return items


def _games_won(board: "Board", game: Game) -> list[Item]:
    setup, won = game.setup, match.tally(game)
    title = "Games won" if setup.scheme[0] == 1 else "Game points"
    if setup.match_to:
        title = "Match to %d" % setup.match_to if match.match_winner(game) is None else "Match won"
    items = [text(0, title, MEDIUM, CENTRE, inverted=True)]
    for lane, (left, right) in enumerate(_COLUMNS[setup.lanes]):
        page, font = (2, LARGE) if won[lane] < 100 else (3, MEDIUM)
        items.append(text(page, str(won[lane]), font, CENTRE, left, right))
        items.append(text(6, _name(board, lane), SMALL, CENTRE, left, right))
    items.append(text(7, "Hold GAME for a new game", SMALL, CENTRE))
    return items


def _countdown(left_ms: int) -> list[Item]:
    return [
        text(0, "New game in", MEDIUM, CENTRE),
        text(2, "2" if left_ms > 1000 else "1", LARGE, CENTRE),
        text(6, "Let go to cancel", MEDIUM, CENTRE),
    ]


def _self_test(test: "SelfTest", now_ms: int) -> list[Item]:
    from scoreboard.extras.selftest import KEY_NAMES

    key = "Press each key" if test.last_key is None else "Key: " + KEY_NAMES[test.last_key]
    return [
        text(0, "Self-test", MEDIUM, CENTRE, inverted=True),
        text(2, "Lights: " + test.showing(now_ms)),
        text(4, key),
        text(7, "Hold GAME to finish", SMALL),
    ]


def _scores(board: "Board", game: Game, tall: bool) -> list[Item]:
    """Names and scores. A name is marked while the news is about that lane."""
    cue, items = board.controls.cue, []
    about = cue.lane if cue and cue.kind in (cues.TAKEN_BACK, cues.IMPOSSIBLE) else None
    for lane, score in enumerate(game.scores):
        left, right = _COLUMNS[game.setup.lanes][lane]
        tagged = tall and lane == game.dealer
        end = right - _CRIB_TAG - 1 if tagged else right
        items.append(text(0, _name(board, lane), SMALL, CENTRE, left, end, lane == about))
        if tagged:
            items.append(text(0, "crib", SMALL, CENTRE, end + 1, right, True))
        font = HUGE if tall else LARGE if score < 100 or game.setup.lanes == 2 else NARROW
        items.append(text(1, str(score), font, CENTRE, left, right))
    return items


def _news(board: "Board", page: int) -> list[Item]:
    """What takes over the band for a moment, if anything does. A warning waits for a lull."""
    controls = board.controls
    cue = controls.cue
    if cue and cue.kind == cues.TAKEN_BACK:
        return [text(page, "Took back %+d" % (cue.high - cue.low), MEDIUM, CENTRE)]
    if cue and cue.kind == cues.IMPOSSIBLE:
        return [text(page, "No hand has %d" % (cue.high - cue.low), MEDIUM, CENTRE)]
    if not board.lights.warning or cue or controls.open_lane is not None:
        return []
    turn, since_ms = divmod(board.now_ms, WARNING_EVERY_MS)
    warnings = board.warnings() if since_ms < WARNING_MS else None
    if not warnings:
        return []
    trouble, cure = WARNINGS[warnings[turn % len(warnings)]]
    return [text(page, trouble, SMALL, CENTRE), text(page + 1, cure, SMALL, CENTRE)]


def _in_turn(board: "Board", notes: list[str]) -> Item:
    """The bottom line steps through its notes, and starts again at each key."""
    quiet_ms = board.now_ms - board.controls.last_key_ms
    return text(7, notes[quiet_ms // NOTE_MS % len(notes)], SMALL, CENTRE)


def _standing(game: Game) -> str:
    setup = game.setup
    won = "-".join([str(count) for count in match.tally(game)[: setup.lanes]])
    if match.match_winner(game) is not None:
        return "Match won " + won
    if setup.match_to:
        return "%s, first to %d" % (won, setup.match_to)
    return ("Games " if setup.scheme[0] == 1 else "Points ") + won


def _name(board: "Board", lane: int) -> str:
    name = board.controls.game.setup.players[lane]
    return board.roster.shown(name) if name else _UNNAMED[lane]
