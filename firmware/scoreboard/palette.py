"""Colours as a strip takes them, and how much light one lane can afford.

Light is counted as the sum of an LED's channels, where 255 draws 20 mA. Each fitted lane has an
equal share of the budget, so no mix of old and new frames across lanes can exceed it.
"""

HOLES = 121
CONTROLLER_MA, DARK_LED_MA, CHANNEL_MA = 50, 1, 20

# Proportions of red, green and blue.
LANE_COLOURS = ((30, 1, 1), (1, 8, 23), (1, 28, 3))
WHITE = (11, 11, 10)
VIOLET = (14, 0, 18)
AMBER = (21, 11, 0)
RED = (1, 0, 0)
CYAN = (0, 1, 1)
STAGE_COLOURS = (CYAN, (1, 1, 0), (2, 0, 1))

_BRIGHTNESS_PERCENT = (18, 30, 48, 72, 100)
_FAINTEST_FRONT, _BRIGHTEST_FRONT = 24, 270


def lane_allowance(budget_ma: int, lanes: int) -> int:
    light_ma = budget_ma - CONTROLLER_MA - DARK_LED_MA * HOLES * lanes
    return light_ma * 255 // (CHANNEL_MA * lanes)


class Palette:
    """The levels always fall in this order: front, back, mark, trail, fifth."""

    def __init__(self, order: str, allowance: int, brightness: int, dim: bool) -> None:
        self._channels = ["RGBW".index(letter) for letter in order]
        self._made: dict[tuple[int, ...], dict[int, bytes]] = {}
        self.width = len(order)
        self.allowance = allowance
        top = min(_BRIGHTEST_FRONT, allowance * 38 // 100)
        percent = _BRIGHTNESS_PERCENT[brightness - 1] // (4 if dim else 1)
        self.front = max(_FAINTEST_FRONT, top * percent // 100)
        self.back = self.front * 38 // 100
        self.mark = self.front // 5
        self.trail = max(2, self.front // 9)
        self.fifth = 3 if self.front >= 72 and allowance >= 360 else 1
        # The pegs, two skunk marks and the game hole come first; the rest share what is left.
        self.spare = allowance - self.front - self.back - 3 * self.mark
        self.dark = bytes(HOLES * self.width)
        self.fifths = bytes(4 * self.width) + self.led(WHITE, self.fifth)

    def led(self, colour: tuple[int, ...], level: int) -> bytes:
        """One LED whose channels add up to exactly `level`."""
        levels = self._made.get(colour)
        if levels is None:
            levels = self._made[colour] = {}
        made = levels.get(level)
        if made is None:
            whole = sum(colour)
            rgbw = [share * level // whole for share in colour] + [0]
            owed = [share * level % whole for share in colour]
            for _ in range(level - sum(rgbw)):
                most = owed.index(max(owed))
                rgbw[most] += 1
                owed[most] = -1
            made = levels[level] = bytes([min(255, rgbw[index]) for index in self._channels])
        return made
