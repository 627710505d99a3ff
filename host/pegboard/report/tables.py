"""The statistics as tables of words, each figure with what it rests on."""

from typing import NamedTuple

from pegboard.stats import Player, Stats
from pegboard.stats.figures import PAR_DEALER, PAR_PONE, Average, Record, Seat

_MOST_OPPONENTS = 4


class Cell(NamedTuple):
    figure: str
    basis: str = ""


class Table(NamedTuple):
    title: str
    about: str
    heads: tuple[str, ...]
    rows: list[tuple[str, list[Cell]]]  # each with its player's name


_NOTHING = Cell("–")


def many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def tables(found: Stats) -> list[Table]:
    """Those that have a row."""
    played = [player for player in found.players if player.games]
    dealt = [p for p in found.players if p.as_dealer.total.deals or p.as_pone.total.deals]
    every = [
        Table(
            "Results",
            "In order of game points, wins and spread. Each row rests on the games it counts.",
            ("Games", "Won", "Lost", "Wins", "Game points", "Spread", "Skunks for", "Skunked"),
            [(player.name, _results(player)) for player in played],
        ),
        Table(
            "Form",
            "Runs rest on all of a player's games.",
            (
                *("Present run", "Best run", "Worst run", "With first crib", "Without it"),
                *("Comebacks", "Best show"),
            ),
            [(player.name, _form(player)) for player in played],
        ),
        Table(
            "Points a deal",
            f"In games for two. Par is {PAR_DEALER} as dealer and {PAR_PONE} as pone. "
            "Play, hand and crib need deals marked with SHOW.",
            ("As dealer", "Play", "Hand", "Crib", "As pone", "Play", "Hand"),
            [(player.name, _seat(player.as_dealer) + _seat(player.as_pone)) for player in dealt],
        ),
        Table(
            "Head to head",
            f"Won and lost against each player's most frequent opponents, up to {_MOST_OPPONENTS}.",
            (),
            [(player.name, _opponents(player)) for player in played],
        ),
    ]
    return [table for table in every if table.rows]


def _results(player: Player) -> list[Cell]:
    skunks = (
        (player.skunks_for, player.double_skunks_for),
        (player.skunks_against, player.double_skunks_against),
    )
    return [
        *(Cell(f"{count:,}") for count in (player.games, player.wins, player.losses)),
        Cell(f"{player.wins / player.games:.0%}"),
        Cell(f"{player.game_points:,}"),
        Cell(f"{player.spread:+,}"),
        *(Cell(f"{count:,}", f"{double} double" if double else "") for count, double in skunks),
    ]


def _form(player: Player) -> list[Cell]:
    runs, comebacks, best = player.streaks, player.comebacks, player.hands.best
    return [
        Cell(f"{abs(runs.current)} {'won' if runs.current > 0 else 'lost'}"),
        Cell(f"{runs.longest_winning} won"),
        Cell(f"{runs.longest_losing} lost"),
        _record(player.with_first_crib),
        _record(player.without_first_crib),
        Cell(f"{comebacks.count:,}", many(comebacks.wins, "win")) if comebacks.wins else _NOTHING,
        Cell(str(best[0].points), many(player.hands.deals, "deal")) if best else _NOTHING,
    ]


def _record(record: Record) -> Cell:
    if not record.games:
        return _NOTHING
    return Cell(f"{record.wins}–{record.losses}", many(record.games, "game"))


def _seat(seat: Seat) -> list[Cell]:
    total, *parts = (_mean(each) for each in (seat.total, seat.play, seat.hand, seat.crib) if each)
    if seat.over_par is not None:
        total = total._replace(figure=f"{total.figure} ({round(seat.over_par, 1) + 0:+.1f})")
    return [total, *parts]


def _mean(average: Average) -> Cell:
    if average.mean is None:
        return _NOTHING
    return Cell(f"{average.mean:.1f}", many(average.deals, "deal"))


def _opponents(player: Player) -> list[Cell]:
    return [
        Cell(f"{side.wins}–{side.losses}", f"v {side.name}")
        for side in player.head_to_head[:_MOST_OPPONENTS]
    ]
