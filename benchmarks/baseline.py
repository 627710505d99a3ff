"""A scoreboard in the usual style, to compare with: neopixel, a 50 ms poller, a save a press."""

import asyncio
import json

import neopixel
from machine import Pin

STEPS = (1, 2, 5)
strips = [neopixel.NeoPixel(Pin(gpio), 121) for gpio in (2, 3)]
buttons = [
    (lane, step, Pin(6 + 4 * lane + place, Pin.IN, Pin.PULL_UP))
    for lane in (0, 1)
    for place, step in enumerate(STEPS)
]
scores = [0, 0]


def draw(lane: int) -> None:
    strips[lane].fill((0, 0, 0))
    if scores[lane]:
        strips[lane][scores[lane] - 1] = (90, 0, 0)
    strips[lane].write()


async def poll() -> None:
    was_down = [False] * len(buttons)
    while True:
        for index, (lane, step, pin) in enumerate(buttons):
            down = not pin.value()
            if down and not was_down[index]:
                scores[lane] = min(121, scores[lane] + step)
                draw(lane)
                with open("scores.json", "w") as file:
                    json.dump(scores, file)
            was_down[index] = down
        await asyncio.sleep_ms(50)


draw(0)
draw(1)
asyncio.run(poll())
