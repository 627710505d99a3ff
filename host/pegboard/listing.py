"""The list of games and the scoresheet, for the terminal."""

import textwrap

from pegboard import wording
from pegboard.fold import StoredMove
from pegboard.games import Detail, Summary
from pegboard.terminal import printable, table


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
                row.append(textwrap.shorten(cell, 60, placeholder="...") if cell else "")
    return table(head, rows, ">")


def scoresheet(game: Summary, detail: Detail) -> str:
    lanes = range(1, len(game.scores) + 1)
    scores, rows = dict.fromkeys(lanes, 0), []
    for number, deal in enumerate(detail.deals, 1):
        moves = [move for move in detail.moves if move.deal == number]
        dealer = wording.player(game, deal["dealer"]) if deal["dealer"] else "not known"
        margin = [str(number), dealer]
        for kind, group in _lines(moves):
            cells = []
            for lane in lanes:
                points = [move.points for move in group if move.lane == lane]
                scores[lane] += sum(points)
                cells.append(" ".join(f"{each:+}" for each in points))
            rows.append([*margin, kind, *cells, wording.score(list(scores.values()))])
            margin = ["", ""]
    head = ["Deal", "Crib", "", *(wording.player(game, lane) for lane in lanes), "Score"]
    parts = (
        printable(f"Game {game.number}, to {game.target}, {wording.when(game)} (id {game.id})"),
        table(head, rows, ">") if rows else f"{_sides(game)}: only the result is known.",
        f"{wording.score(game.scores)}, {wording.result(game)}",
        "\n".join(map(printable, (game.note or "").splitlines())),
    )
    return "\n\n".join(filter(None, parts))


def _lines(moves: list[StoredMove]) -> list[tuple[str, list[StoredMove]]]:
    """A line for each stage of a marked deal, and for each move of an unmarked one."""
    lines: list[tuple[str, list[StoredMove]]] = []
    for move in moves:
        if not (lines and lines[-1][0] == move.kind):
            lines.append(("" if move.kind == "unmarked" else move.kind, []))
        lines[-1][1].append(move)
    return lines


def _sides(game: Summary) -> str:
    return " v ".join(wording.player(game, lane + 1) for lane in range(len(game.scores)))
