"""How the busiest players have fared over time, from the games that the standings count."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from pegboard import stats
from pegboard.games import Summary
from pegboard.report import plots
from pegboard.report.periods import Period, periods
from pegboard.report.tables import many
from pegboard.store import Log

_MOST_PLAYERS = 4  # more lines cannot be told apart without colour
_MOST_POINTS = 100


class Trend(NamedTuple):
    title: str
    basis: str
    key: list[str]  # by series
    picture: Markup


def trends(log: Log, games: Sequence[Summary], players: Sequence[stats.Player]) -> list[Trend]:
    kept = [game for game in games if not game.excluded]
    finished = [game for game in kept if game.winner]
    if len(finished) < 2:
        return []
    busiest = sorted(players, key=lambda player: (not player.named, -player.games))
    busiest = [player for player in busiest if player.games][:_MOST_PLAYERS]
    found = [_form(finished, busiest)]
    unit, spans = periods(kept)
    if len(spans) > 1:
        found += [*_hands(log, unit, spans, busiest), _activity(unit, spans)]
    return found


def running(games: Sequence[Summary], player: stats.Player) -> list[int]:
    """Wins less losses, before the first game and after each."""
    found = [0]
    for game in games:
        seats = [name or lane for lane, name in enumerate(game.players, 1)]
        change = 0
        for lane, who in enumerate(seats, 1):
            if who == player.name if player.named else f"Lane {who}" == player.name:
                change = 1 if lane == game.winner else -1
        found.append(found[-1] + change)
    return found


def _form(games: list[Summary], players: list[stats.Player]) -> Trend:
    steps = min(len(games), _MOST_POINTS)
    after = [len(games) * step // steps for step in range(steps + 1)]
    series = [[line[at] for at in after] for line in (running(games, each) for each in players)]
    title = "Wins less losses"
    return Trend(
        title,
        f"A running total over {many(len(games), 'game')}, oldest first.",
        [f"{p.name} {line[-1]:+}" for p, line in zip(players, series, strict=True)],
        plots.lines(title, [f"{at:,}" for at in after], series),
    )


def _hands(log: Log, unit: str, spans: list[Period], players: list[stats.Player]) -> list[Trend]:
    by_span = [
        {(player.name, player.named): player for player in stats.compute(log, span.games).players}
        for span in spans
    ]
    series, key = [], []
    for player in players:
        hands = [_hand(span.get((player.name, player.named))) for span in by_span]
        series.append([points / deals if deals else None for deals, points in hands])
        key.append(f"{player.name}, {many(sum(deals for deals, _ in hands), 'deal')}")
    if all(mean is None for line in series for mean in line):
        return []
    title = f"Average hand by {unit}"
    picture = plots.lines(title, [span.label for span in spans], series)
    return [Trend(title, "From the marked deals of dated games for two.", key, picture)]


def _hand(player: stats.Player | None) -> tuple[int, int]:
    """Deals and points, in both seats."""
    hands = [player.as_dealer.hand, player.as_pone.hand] if player else []
    return sum(hand.deals for hand in hands), sum(hand.points for hand in hands)


def _activity(unit: str, spans: list[Period]) -> Trend:
    counts = [sum(bool(game.winner) for game in span.games) for span in spans]
    title = f"Games by {unit}"
    picture = plots.bars(title, [span.label for span in spans], counts)
    return Trend(title, f"{many(sum(counts), 'finished game')} with a date.", [], picture)
