"""Puts the report together, a game at a time, so that a long log is never all in memory."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

import jinja2

from cribbage.game import skunk_lines
from pegboard import listing, stats, wording
from pegboard.filters import Filters
from pegboard.games import Summary
from pegboard.report import race, sheet, tables
from pegboard.report.chapters import chapters
from pegboard.report.trends import trends
from pegboard.store import Log
from pegboard.terminal import printable

_LONGEST_LABEL = 9

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("pegboard.report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(
    printable=printable,
    many=tables.many,
    short=lambda name: name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 1] + "…",
)
_TEMPLATES.globals.update(when=wording.when, skunk_lines=skunk_lines, race=race)


def render(log: Log, games: Sequence[Summary], filters: Filters, title: str) -> Iterator[str]:
    """From games oldest first."""
    figures = stats.compute(log, games)
    days = [game.started.date() for game in games if game.started]
    return _TEMPLATES.get_template("page.html").generate(
        title=title,
        today=date.today(),
        count=len(games),
        days=sorted({min(days), max(days)}) if days else [],
        filters=filters,
        stats=figures,
        tables=tables.tables(figures),
        trends=trends(log, games, figures.players),
        targets=sorted({game.target for game in games}),
        chapters=chapters(games),
        cards=lambda chapter: _cards(log, chapter.games),
    )


def _cards(log: Log, games: Sequence[Summary]) -> Iterator[dict[str, Any]]:
    for game, detail in log.wholes(games):
        lines = listing.lines(game, detail)
        yield {
            "game": game,
            "names": [wording.player(game, lane + 1) for lane in range(len(game.scores))],
            "chart": race.race(lines, game.scores, game.target),
            "rows": sheet.rows(lines, detail),
            "marked": any(deal["marked"] for deal in detail.deals),
        }
