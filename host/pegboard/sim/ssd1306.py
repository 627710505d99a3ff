"""A model of the SSD1306, from its datasheet: I2C writes in, a picture out.

It covers page addressing on the usual 128 x 64 module, and refuses any other command, so that the
firmware cannot come to rely on something unmodelled. The tests also run it on MicroPython.
"""

_COLUMNS, _PAGES = 128, 8
_WITH_ARGUMENT = (0x20, 0x81, 0x8D, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB)
_ONLY_VALUE = {0x20: 2, 0xA8: 63, 0xD3: 0, 0xDA: 0x12}
_NO_CHANGE = (0x2E, 0x40, 0xA4, 0xA6, 0xE3)
_FLIPPED = bytes(sum((byte >> bit & 1) << 7 - bit for bit in range(8)) for byte in range(256))


class Ssd1306:
    def __init__(self) -> None:
        self.contrast = 0x7F
        self._memory = bytearray(b"\x5a" * (_COLUMNS * _PAGES))  # it powers up holding noise
        self._page = self._column = 0
        self._on = self._pump = self._remapped = self._upward = False
        self._awaiting: int | None = None

    def write(self, data: bytes) -> None:
        """A control byte says whether data or commands follow, and whether one byte or all."""
        at = 0
        while at < len(data):
            control = data[at]
            end = at + 2 if control & 0x80 else len(data)
            for byte in data[at + 1 : end]:
                if control & 0x40:
                    self._store(byte)
                else:
                    self._command(byte)
            at = end

    def picture(self) -> bytes:
        """Eight pages of 128 columns, bit 0 on top, as seen with the module's pins at the top."""
        if not (self._on and self._pump):
            return bytes(len(self._memory))
        if self._upward:
            return bytes(self._memory)
        starts = range(len(self._memory) - _COLUMNS, -1, -_COLUMNS)
        return bytes(_FLIPPED[byte] for at in starts for byte in self._memory[at : at + _COLUMNS])

    def _store(self, byte: int) -> None:
        column = self._column if self._remapped else _COLUMNS - 1 - self._column
        self._memory[self._page * _COLUMNS + column] = byte
        self._column = (self._column + 1) % _COLUMNS

    def _command(self, byte: int) -> None:
        command, self._awaiting = self._awaiting, None
        if command is not None:
            self._argument(command, byte)
        elif byte in _WITH_ARGUMENT:
            self._awaiting = byte
        elif byte < 0x10:
            self._column = self._column & 0x70 | byte
        elif byte < 0x18:
            self._column = self._column & 0x0F | (byte & 7) << 4
        elif 0xB0 <= byte <= 0xB7:
            self._page = byte & 7
        elif byte in (0xA0, 0xA1):
            self._remapped = byte == 0xA1
        elif byte in (0xC0, 0xC8):
            self._upward = byte == 0xC8
        elif byte in (0xAE, 0xAF):
            self._on = byte == 0xAF
        elif byte not in _NO_CHANGE:
            raise ValueError(f"command {byte:#x} is not modelled")

    def _argument(self, command: int, value: int) -> None:
        if command == 0x81:
            self.contrast = value
        elif command == 0x8D:
            self._pump = value == 0x14
        elif _ONLY_VALUE.get(command, value) != value:
            raise ValueError(f"command {command:#x} with {value:#x} is not modelled")
