"""Plays one game by pressing the board's keys."""

import asyncio
import itertools
import random
from collections.abc import Iterator

from cribbage.events import CRIB, PLAY
from pegboard.sim.gestures import press
from pegboard.sim.machine import Machine
from scoreboard import keys

_PRESS_SECONDS, _MOVE_SECONDS = 0.25, 1.0
_HANDS = PLAY + 1


def deal_scores(chance: random.Random, lanes: int, dealer: int) -> list[tuple[int, int, int]]:
    """One deal's scores in order, as (stage, lane, points). Plausible, but from no real cards."""
    in_turn = [(dealer + 1 + step) % lanes for step in range(lanes)]
    pegged = chance.choices((1, 2, 3, 4), (4, 6, 2, 1), k=chance.randint(1, 4))
    first = chance.randrange(lanes)
    scores = [(PLAY, (first + n) % lanes, points) for n, points in enumerate([*pegged, 1])]
    hands = (2, 4, 4, 5, 6, 6, 7, 8, 8, 8, 9, 10, 12, 12, 14, 16)
    scores += [(_HANDS, lane, chance.choice(hands)) for lane in in_turn]
    return [*scores, (CRIB, dealer, chance.choice((0, 2, 2, 4, 4, 5, 6, 8, 12)))]


def presses(chance: random.Random, lanes: int) -> Iterator[tuple[int, float]]:
    """Keys for deal after deal without end, each with the seconds to wait before it."""
    for dealer in itertools.cycle(range(lanes)):
        yield keys.DEAL, _MOVE_SECONDS
        shown = PLAY
        for stage, lane, points in deal_scores(chance, lanes, dealer):
            yield from [(keys.SHOW, _MOVE_SECONDS)] * (stage - shown)
            shown, wait = stage, _MOVE_SECONDS
            for which in (keys.PLUS_5, keys.PLUS_2, keys.PLUS_1):
                while points >= keys.POINTS[which]:
                    yield 4 * lane + which, wait
                    points, wait = points - keys.POINTS[which], _PRESS_SECONDS


async def play(machine: Machine) -> None:
    for key, seconds in presses(random.Random(), machine.view.lanes):
        await asyncio.sleep(seconds)
        while not machine.view.powered:
            await asyncio.sleep(seconds)
        if machine.view.won:
            return
        await press(machine.buttons, 1 << key)
