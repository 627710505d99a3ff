"""The list of games and the scoresheet, for the terminal."""

import textwrap
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from pegboard import wording
from pegboard.games import Detail, Summary
from pegboard.terminal import paragraphs, printable, table


def games(found: list[Summary]) -> str:
    """Boards and notes get a column only if some game has one to show."""
    head = ["Game", "When", "Players", "Score", "Result"]
    rows = [
        [g.number, wording.when(g), _sides(g), wording.score(g.scores), wording.result(g)]
        for g in found
    ]
    extras = {"Board": [g.board_name for g in found], "Note": [g.note for g in found]}
    for title, cells in extras.items():
        if any(cells):
            head.append(title)
            for row, cell in zip(rows, cells, strict=True):
                row.append(_shortened(cell) if cell else "")
    return table(head, rows, ">")


class Line(NamedTuple):
    """A line of a scoresheet. The lists are by lane."""

    deal: int
    kind: str  # empty in an unmarked deal
    points: list[list[int]]
    scores: list[int]  # after those points


def lines(game: Summary, detail: Detail) -> list[Line]:
    """A line for each stage of a marked deal, and for each move of an unmarked one."""
    found: list[Line] = []
    scores = [0] * len(game.scores)
    place = None
    for _, lane, kind, presses, deal, _ in sorted(detail.moves, key=attrgetter("deal")):
        if place != (deal, kind) or kind == "unmarked":
            place, scores = (deal, kind), scores.copy()
            points: list[list[int]] = [[] for _ in scores]
            found.append(Line(deal, "" if kind == "unmarked" else kind, points, scores))
        points[lane - 1].append(sum(presses))
        scores[lane - 1] += sum(presses)
    return found


def scoresheet(game: Summary, detail: Detail) -> str:
    lanes = range(1, len(game.scores) + 1)
    rows = []
    for number, of_deal in groupby(lines(game, detail), attrgetter("deal")):
        dealer = detail.deals[number - 1]["dealer"]
        margin = [str(number), wording.player(game, dealer) if dealer else "not known"]
        for line in of_deal:
            cells = [" ".join(f"{each:+}" for each in points) for points in line.points]
            rows.append([*margin, line.kind, *cells, wording.score(line.scores)])
            margin = ["", ""]
    head = ["Deal", "Crib", "", *(wording.player(game, lane) for lane in lanes), "Score"]
    return paragraphs(
        printable(f"Game {game.number}, to {game.target}, {wording.when(game)} (id {game.id})"),
        table(head, rows, ">") if rows else f"{_sides(game)}: only the result is known.",
        f"{wording.score(game.scores)}, {wording.result(game)}",
        "\n".join(map(printable, (game.note or "").splitlines())),
    )


@lru_cache(maxsize=256)
def _shortened(text: str) -> str:
    """Slow, and every game of a board has the same name."""
    return textwrap.shorten(text, 60, placeholder="...")


def _sides(game: Summary) -> str:
    return " v ".join(wording.player(game, lane + 1) for lane in range(len(game.scores)))
