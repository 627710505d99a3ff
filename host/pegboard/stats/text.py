"""Statistics for the terminal: an overview of everybody, or one player in detail."""

import textwrap

from pegboard.stats.figures import PAR_DEALER, PAR_PONE, Average, Player, Record, Side, Stats
from pegboard.stats.measures import BEST_KEPT
from pegboard.terminal import counted, printable, table

_WIDTH = 79
_RESULTS = ["Games", "Won", "Lost", "Win %", "Skunks", "Skunked", "Spread"]


def overview(stats: Stats) -> str:
    players = stats.players
    standings = [[p.name, p.game_points, *_results(p)] for p in players if p.games]
    averages = [
        [p.name, *_against_par(p.as_dealer.total, PAR_DEALER)]
        + _against_par(p.as_pone.total, PAR_PONE)
        for p in players
        if p.as_dealer.total.deals or p.as_pone.total.deals
    ]
    hands = sorted(
        ((hand, p.name) for p in players for hand in p.hands.best),
        key=lambda pair: (-pair[0].points, pair[0].game, pair[0].deal),
    )
    searched = {p.name: p.hands.deals for p in players}
    best = [[name, h.points, h.kind, h.game, h.deal, searched[name]] for h, name in hands]
    return _joined(
        _section(
            f"Standings after {counted(stats.games.counted, 'finished game')}",
            ["Player", "Points", *_RESULTS],
            standings,
        ),
        _section(
            f"Points a deal (par is {PAR_DEALER} as dealer and {PAR_PONE} as pone)",
            ["Player", "As dealer", "v par", "Deals", "As pone", "v par", "Deals"],
            averages,
        ),
        _section(
            "Best hands",
            ["Player", "Points", "Kind", "Game", "Deal", "Of deals"],
            best[:BEST_KEPT],
        ),
        f"First crib: {_won(stats.first_crib)}." if stats.first_crib.games else "",
        _basis(stats),
        _advice(stats),
    )


def detail(stats: Stats, name: str) -> str:
    player = next((each for each in stats.players if each.named and each.name == name), None)
    if player is None:
        return _joined(f"{printable(name)} has no game that counts.", _basis(stats))
    seats = {"As dealer": player.as_dealer, "As pone": player.as_pone}
    averages = [
        [title, *_against_par(seat.total, seat.par)]
        + [*map(_mean, (seat.play, seat.hand, seat.crib)), seat.hand.deals]
        for title, seat in seats.items()
        if seat.total.deals
    ]
    return _joined(
        f"{printable(name)}: {counted(player.games, 'finished game')}",
        table(["Won", _share(player)], _facts(player)) if player.games else "",
        _section(
            "Head to head",
            ["Against", *_RESULTS],
            [[side.name, *_results(side)] for side in player.head_to_head],
        ),
        _section(
            f"Points a deal (par is {PAR_DEALER} as dealer and {PAR_PONE} as pone)",
            ["", "Points", "v par", "Deals", "Play", "Hand", "Crib", "Marked deals"],
            averages,
        ),
        _section(
            f"Best hands in {counted(player.hands.deals, 'marked deal')}",
            ["Kind", "Points", "Game", "Deal"],
            [[hand.kind, hand.points, hand.game, hand.deal] for hand in player.hands.best],
        ),
        _basis(stats),
    )


def _facts(player: Player) -> list[list[str]]:
    streaks, back = player.streaks, player.comebacks
    now = f"{'won' if streaks.current > 0 else 'lost'} the last {abs(streaks.current)}"
    rows = [
        ["Game points", str(player.game_points)],
        ["Spread", f"{_signed(player.spread)} ({_signed(player.spread / player.games, 1)} a game)"],
        ["Skunks", _skunks(player.skunks_for, player.double_skunks_for)],
        ["Skunked", _skunks(player.skunks_against, player.double_skunks_against)],
        ["Streak", now.removesuffix(" 1")],
        ["Longest streaks", f"{streaks.longest_winning} won, {streaks.longest_losing} lost"],
    ]
    cribs = {"With first crib": player.with_first_crib, "Without it": player.without_first_crib}
    if any(record.games for record in cribs.values()):
        rows += [[title, _won(record)] for title, record in cribs.items()]
    if back.wins:
        rows.append(["Comebacks", f"{back.count} in {counted(back.wins, 'win')} with every move"])
    if back.game:
        rows.append(["Furthest behind", f"{back.most_behind}, before winning game {back.game}"])
    return rows


def _basis(stats: Stats) -> str:
    games, deals = stats.games, stats.deals
    sentences = {
        "Games with no result here": {"unfinished": games.unfinished, "left out": games.excluded},
        "Games in the results but not in points a deal": {
            "without DEAL": games.without_deal,
            "for three": games.three_player,
            "with only a result": games.result_only,
            "incomplete": games.incomplete,
        },
        "Deals left out": {
            "cut short by the end of a game": deals.cut_short,
            "that cannot be one deal": deals.not_one_deal,
            "before DEAL was pressed": deals.no_dealer,
        },
    }
    lines = []
    for title, counts in sentences.items():
        if parts := [f"{count} {words}" for words, count in counts.items() if count]:
            lines.append(f"{title}: {', '.join(parts)}.")
    if 0 < games.to_61 < games.counted:
        lines.append(f"Includes {counted(games.to_61, 'game')} to 61 (see --target).")
    return "\n".join(textwrap.fill(line, _WIDTH, subsequent_indent="  ") for line in lines)


def _advice(stats: Stats) -> str:
    lines = []
    if not all(player.named for player in stats.players):
        lines.append("Lanes stand in for players with no name: `pegboard edit` names them.")
    if any(player.named for player in stats.players):
        lines.append("For head to head, streaks and more: `pegboard stats --player NAME`.")
    return "\n".join(lines)


def _section(title: str, head: list[str], rows: list[list[object]]) -> str:
    return f"{title}\n{table(head, rows, '<' + '>' * (len(head) - 1))}" if rows else ""


def _joined(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _results(side: Side) -> list[object]:
    record = [side.games, side.wins, side.losses, f"{100 * side.wins / side.games:.0f}"]
    return [*record, side.skunks_for, side.skunks_against, _signed(side.spread)]


def _against_par(average: Average, par: float) -> list[object]:
    over = "-" if average.mean is None else _signed(round(average.mean, 1) - par, 1)
    return [_mean(average), over, average.deals]


def _mean(average: Average | None) -> str:
    return "-" if average is None or average.mean is None else f"{average.mean:.1f}"


def _signed(number: float, places: int = 0) -> str:
    return f"{number:+.{places}f}" if round(number, places) else f"{0:.{places}f}"


def _share(record: Record | Side) -> str:
    return f"{record.wins} of {counted(record.games, 'game')} ({record.wins / record.games:.0%})"


def _won(record: Record) -> str:
    return f"won {_share(record)}" if record.games else "no games"


def _skunks(count: int, doubles: int) -> str:
    return f"{count} ({doubles} double)" if doubles else str(count)
