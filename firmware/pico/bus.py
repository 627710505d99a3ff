"""The I2C bus of the display and the clock."""

from machine import I2C, Pin

from pico import pins

_TIMEOUT_US = 3000  # the usual 50 ms would let a shorted wire hold up every press


class Bus:
    def __init__(self) -> None:
        sda, scl = Pin(pins.I2C_SDA), Pin(pins.I2C_SCL)
        self._i2c = I2C(0, sda=sda, scl=scl, freq=400_000, timeout=_TIMEOUT_US)  # type: ignore[call-overload]

    def write(self, address: int, data: bytes | bytearray) -> None:
        if self._i2c.writeto(address, data) < len(data):
            raise OSError(5)

    def read(self, address: int, register: int, count: int) -> bytes:
        return self._i2c.readfrom_mem(address, register, count)
