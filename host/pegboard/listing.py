"""The list of games and the scoresheet, for the terminal."""

from pegboard import wording
from pegboard.fold import StoredMove
from pegboard.games import Detail, Summary
from pegboard.terminal import table


def games(found: list[Summary]) -> str:
    if not found:
        return "No games yet: play on `pegboard sim`, or plug in a board and run `pegboard sync`."
    rows = [
        (g.number, wording.when(g), _sides(g), wording.score(g.scores), wording.result(g))
        for g in found
    ]
    return table(("Game", "When", "Players", "Score", "Result"), rows, ">")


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
    return "\n\n".join(
        (
            f"Game {game.number}, to {game.target}, {wording.when(game)} (id {game.id})",
            table(head, rows, ">"),
            f"{wording.score(game.scores)}, {wording.result(game)}",
        )
    )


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
