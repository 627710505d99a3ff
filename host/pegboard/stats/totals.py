"""Adds games up, player by player."""

import heapq
import json
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from pegboard.games import Summary
from pegboard.stats.figures import (
    GAME_POINTS,
    PAR_DEALER,
    PAR_PONE,
    Average,
    BestHands,
    Comebacks,
    Deals,
    Games,
    Hand,
    Player,
    Record,
    Seat,
    Side,
    Stats,
    Streaks,
)
from pegboard.stats.measures import BEST_KEPT, Measures, Sums, added

if TYPE_CHECKING:
    from pegboard.store import Log

COMEBACK = {121: 20, 61: 10}  # holes behind, by the game's length
_IDS_A_QUERY = 900  # an older SQLite takes 999 values

Who = str | int  # a name, or a lane that has none
Seated = tuple[Summary, Measures, int]  # with the player's lane
Meeting = tuple[int, int]  # the margin and the loser's skunk, both negative for the loser


def compute(log: "Log", games: Sequence[Summary]) -> Stats:
    """`games` are oldest first. Those that do not count are passed over here."""
    kept = _measured(log, [game for game in games if not game.excluded])
    seated: dict[Who, list[Seated]] = defaultdict(list)
    met: dict[Who, dict[Who, list[Meeting]]] = defaultdict(lambda: defaultdict(list))
    for game, measures in kept:
        sides = [name or lane for lane, name in enumerate(game.players, 1)]
        for lane, who in enumerate(sides, 1):
            if game.winner or measures.lanes:
                seated[who].append((game, measures, lane))
            if game.winner and lane != game.winner:
                margin, skunk = game.target - game.scores[lane - 1], game.skunks[lane - 1]
                met[sides[game.winner - 1]][who].append((margin, skunk))
                met[who][sides[game.winner - 1]].append((-margin, -skunk))
    players = [_player(who, theirs, met[who]) for who, theirs in seated.items()]
    players.sort(key=lambda p: (not p.named, -p.game_points, -p.wins, -p.spread, p.name.casefold()))
    finished = [pair for pair in kept if pair[0].winner]
    dealt = [game.winner == game.first_dealer for game, _ in finished if _has_first_crib(game)]
    return Stats(
        Games(
            counted=len(finished),
            unfinished=len(kept) - len(finished),
            excluded=sum(game.excluded for game in games),
            incomplete=sum(game.incomplete for game, _ in finished),
            result_only=sum(not found.has_moves for _, found in finished),
            without_deal=sum(found.has_moves and not found.has_dealer for _, found in finished),
            three_player=sum(len(game.scores) == 3 for game, _ in finished),
            to_61=sum(game.target == 61 for game, _ in finished),
        ),
        Deals(
            counted=sum(player.as_dealer.total.deals for player in players),
            marked=sum(player.as_dealer.hand.deals for player in players),
            no_dealer=sum(found.no_dealer for _, found in kept),
            not_one_deal=sum(found.not_one_deal for _, found in kept),
            cut_short=sum(found.cut_short for _, found in kept),
        ),
        _record(dealt),
        players,
    )


def _measured(log: "Log", games: list[Summary]) -> list[tuple[Summary, Measures]]:
    """A game whose only move a sync has just taken back has no measures, and is dropped."""
    found: dict[str, Measures] = {}
    for at in range(0, len(games), _IDS_A_QUERY):
        ids = [game.id for game in games[at : at + _IDS_A_QUERY]]
        marks = ",".join("?" * len(ids))
        rows = log.rows(f"SELECT id, body FROM measures WHERE id IN ({marks})", *ids)
        bodies = json.loads(f"[{','.join(row[1] for row in rows)}]")
        found.update(zip((row[0] for row in rows), map(Measures._make, bodies), strict=True))
    return [(game, found[game.id]) for game in games if game.id in found]


def _player(who: Who, seated: list[Seated], met: dict[Who, list[Meeting]]) -> Player:
    results = [(game, game.winner == lane, lane) for game, _, lane in seated if game.winner]
    won = [(game, found) for game, found, lane in seated if game.winner == lane]
    outcomes = [has_won for _, has_won, _ in results]
    cribs: dict[bool, list[bool]] = {True: [], False: []}
    for game, has_won, lane in results:
        if _has_first_crib(game):
            cribs[game.first_dealer == lane].append(has_won)
    lanes = [found.lanes[lane - 1] for _, found, lane in seated if found.lanes]
    opponents = [
        _side(other, _record([margin > 0 for margin, _ in meetings]), meetings)
        for other, meetings in met.items()
    ]
    opponents.sort(key=lambda side: (not side.named, -side.games, side.name.casefold()))
    every = [meeting for meetings in met.values() for meeting in meetings]
    own: dict[str, Any] = vars(_side(who, _record(outcomes), every))
    return Player(
        **own,
        game_points=sum(GAME_POINTS[max(game.skunks)] for game, _ in won),
        tally=sum(found.scheme[max(game.skunks)] for game, found in won),
        streaks=_streaks(outcomes),
        with_first_crib=_record(cribs[True]),
        without_first_crib=_record(cribs[False]),
        comebacks=_comebacks(won),
        as_dealer=_seat(added([lane[0] for lane in lanes]), PAR_DEALER, has_crib=True),
        as_pone=_seat(added([lane[1] for lane in lanes]), PAR_PONE, has_crib=False),
        hands=_best_hands(seated),
        head_to_head=opponents,
    )


def _has_first_crib(game: Summary) -> bool:
    return game.first_dealer is not None and len(game.scores) == 2


def _record(outcomes: list[bool]) -> Record:
    return Record(len(outcomes), outcomes.count(True), outcomes.count(False))


def _side(who: Who, record: Record, meetings: list[Meeting]) -> Side:
    skunks = [skunk for _, skunk in meetings if skunk]
    return Side(
        name=who if isinstance(who, str) else f"Lane {who}",
        named=isinstance(who, str),
        **vars(record),
        skunks_for=sum(skunk > 0 for skunk in skunks),
        skunks_against=sum(skunk < 0 for skunk in skunks),
        double_skunks_for=skunks.count(2),
        double_skunks_against=skunks.count(-2),
        spread=sum(margin for margin, _ in meetings),
    )


def _streaks(outcomes: list[bool]) -> Streaks:
    runs = [0, *(len(list(run)) * (1 if won else -1) for won, run in groupby(outcomes))]
    return Streaks(runs[-1], max(runs), -min(runs))


def _comebacks(won: list[tuple[Summary, Measures]]) -> Comebacks:
    known = [(found.behind, game) for game, found in won if found.behind is not None]
    most, game = max(known, key=lambda pair: pair[0], default=(0, None))
    count = sum(behind >= COMEBACK[each.target] for behind, each in known)
    return Comebacks(len(known), count, most, game.number if game and most else None)


def _seat(sums: Sums, par: float, has_crib: bool) -> Seat:
    total = Average.of(sums.deals, sums.points)
    play, hand, crib = (Average.of(sums.marked, part) for part in (sums.play, sums.hand, sums.crib))
    over_par = None if total.mean is None else total.mean - par
    return Seat(total, par, over_par, play, hand, crib if has_crib else None)


def _best_hands(seated: list[Seated]) -> BestHands:
    shows = (
        (show, game.number)
        for game, found, lane in seated
        if found.lanes
        for show in found.lanes[lane - 1][2]
    )
    best = heapq.nlargest(BEST_KEPT, shows, key=lambda pair: pair[0][0])  # the earliest of equals
    return BestHands(
        sum(found.shown_deals for _, found, _ in seated),
        [Hand(points, kind, number, deal) for (points, kind, deal), number in best],
    )
