"""What tests need to know of a screen's items."""

from scoreboard.extras import canvas


def pages_high(font):
    return canvas._FONTS[font][0]
