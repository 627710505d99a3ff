"""The commands that count cards."""

import json
from typing import Annotated

import typer

from pegboard.cli.options import AsJson

app = typer.Typer()
Cards = Annotated[
    list[str] | None,
    typer.Argument(metavar="CARD...", help="Such as 5h, 10d or Js. Suits may be left out."),
]


@app.command()
def count(
    cards: Cards = None,
    crib: Annotated[bool, typer.Option("--crib", help="A crib: a flush needs all five.")] = False,
    claimed: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Check a player's count, for muggins.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Count four cards and, last, the starter. Without one, try every starter."""
    from pegboard import counting

    answer = counting.count(cards or [], crib, claimed)
    print(json.dumps(answer) if as_json else counting.describe(answer))


@app.command()
def play(
    cards: Cards = None,
    hand: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CARDS",
            help="For a whole deal, give each hand in turn, the dealer's last. "
            "With no CARD, each player lays the first of theirs that fits.",
        ),
    ] = None,
    starter: Annotated[
        str | None, typer.Option(metavar="CARD", help="With hands: a jack gives his heels.")
    ] = None,
    scores: Annotated[
        str | None, typer.Option(metavar="N,N", help="With hands: the scores before the deal.")
    ] = None,
    target: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="With hands: the winning score, if not 121."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Score the play, for one count to 31 or a whole deal."""
    from pegboard import pegging

    answer = pegging.play(cards or [], hand or [], starter, scores, target)
    print(json.dumps(answer) if as_json else pegging.describe(answer))
