"""A DS3231 from its datasheet, counting a second at a time. It runs on MicroPython too."""

SECONDS, MINUTES, HOURS, DAY, MONTH, YEAR, STATUS = 0, 1, 2, 4, 5, 6, 15


class Ds3231:
    def __init__(self, now_ms):
        self._now_ms = now_ms
        self.lose_battery()

    def lose_battery(self):
        self.registers = bytearray(b"\0\0\0\x01\x01\x01" + bytes(8) + b"\x1c\x88" + bytes(3))
        self._pointer, self._counted_ms = 0, self._now_ms()

    def stop_for(self, ms):
        self._count()
        self._counted_ms += ms
        self.registers[STATUS] |= 0x80

    def write(self, data):
        self._count()
        self._pointer = data[0]
        for byte in data[1:]:
            if self._pointer == STATUS:  # its flags can only be cleared
                byte &= self.registers[STATUS] | 0x08
            if self._pointer == SECONDS:
                self._counted_ms = self._now_ms()
            self.registers[self._pointer] = byte
            self._pointer += 1

    def read(self):
        self._pointer += 1
        return self.registers[self._pointer - 1]

    def _count(self):
        while self._now_ms() - self._counted_ms >= 1000:
            self._counted_ms += 1000
            if all(self._carries(*each) for each in ((SECONDS, 59), (MINUTES, 59), (HOURS, 23))):
                self._next_day()

    def _next_day(self):
        month, leap = self._get(MONTH), self._get(YEAR) % 4 == 0
        last = 28 + leap if month == 2 else 30 if month in (4, 6, 9, 11) else 31
        if self._carries(DAY, last, 1) and self._carries(MONTH, 12, 1):
            self._carries(YEAR, 99)

    def _get(self, register):
        return int(hex(self.registers[register])[2:])

    def _carries(self, register, last, first=0):
        value = self._get(register)
        self.registers[register] = int(str(first if value == last else value + 1), 16)
        return value == last
