"""A Pico as its serial port shows it: a REPL, a real littlefs, and the board when it is installed.

What is sent to the raw REPL runs on CPython, with stand-ins for `os`, `sys` and `open`.
"""

import builtins
import io
from contextlib import contextmanager
from types import SimpleNamespace

import serial
from littlefs import LittleFS, LittleFSError

from support.fakes import BLOCK
from support.table import Table

MAIN = b"from pico.run import run\n"  # a main.py that starts with this starts the board
_RAW_PROMPT = b"raw REPL; CTRL-B to exit\r\n>"


@contextmanager
def _errno():
    try:
        yield
    except LittleFSError as error:
        raise OSError(-error.code, "") from error


class _Writer(io.BytesIO):
    def __init__(self, commit):
        super().__init__()
        self.close = lambda: commit(self.getvalue())

    def __del__(self):
        """A file that was never closed never reaches the flash."""


class _DataFolder:
    """The board's flash port."""

    def __init__(self, pico):
        self._pico = pico
        self.free_bytes = pico.free_bytes

    def sizes(self):
        files = self._pico.files().items()
        return {path[9:]: len(data) for path, data in files if path.startswith("pegboard/")}

    def read(self, name, offset, count):
        return self._pico.get("pegboard/" + name)[offset : offset + count]

    def append(self, name, data):
        self.replace(name, self._pico.files().get("pegboard/" + name, b"") + data)

    def replace(self, name, data):
        self._pico.put("pegboard/" + name, data)


class ReplPico:
    def __init__(self, blocks=100):
        self.fs = LittleFS(
            block_size=BLOCK, block_count=blocks, read_size=256, prog_size=256, cache_size=512
        )
        self.implementation = SimpleNamespace(
            name="micropython", version=(1, 25, 0, ""), _machine="Pico with RP2040", _mpy=4870
        )
        self.platform = "rp2"
        self.changes = 0  # to the flash, by way of the REPL
        self.unplug_at_change = None
        self.silent = self.corrupts = self.crashes = False
        self.on_boot = None
        self.timeout, self.write_timeout = 0.1, 5
        self.power_on()

    def power_on(self):
        self.plugged, self._out = True, bytearray()
        self._boot()

    def files(self):
        paths = [
            f"{top}/{name}".lstrip("/") for top, _, names in self.fs.walk("/") for name in names
        ]
        return {path: self.get(path) for path in paths}

    def get(self, path):
        try:
            with self.fs.open(path, "rb") as file:
                return file.read()
        except FileNotFoundError:
            raise OSError(2, "") from None

    def put(self, path, content):
        if "/" in path:
            self.fs.makedirs(path.rpartition("/")[0], exist_ok=True)
        with _errno(), self.fs.open(path, "wb") as file:
            file.write(content)

    def free_bytes(self):
        return (self.fs.block_count - self.fs.used_block_count) * BLOCK

    @property
    def in_waiting(self):
        return len(self._out)

    def inWaiting(self):
        return len(self._out)

    def close(self):
        pass

    def read(self, count):
        if not self.plugged:
            raise serial.SerialException("device disconnected")
        data = bytes(self._out[:count])
        del self._out[:count]
        return data

    def write(self, data):
        if not self.plugged:
            raise serial.SerialException("device disconnected")
        if self.silent:
            return
        if self.table and b"\x03" not in data:
            self._out += self.table.exchange(data)
        elif data == b"\x05A\x01" and self._mode == "raw":
            self._mode = "paste"
            self._out += b"R\x01\xff\xff"
        elif self._mode == "paste" and data != b"\x04":
            self._code += data
        else:
            for byte in data:
                self._take(bytes([byte]))

    def _take(self, byte):
        if byte == b"\x03":
            self.table = None
        elif byte == b"\x01":
            self._mode = "raw"
            self._out += _RAW_PROMPT
        elif byte == b"\x02":
            self._mode = "friendly"
            self._out += b"\r\n>>> "
        elif byte == b"\x04" and self._mode == "paste":
            code, self._code, self._mode = self._code, b"", "raw"
            self._out += b"\x04"
            self._execute(code)
        elif byte == b"\x04":
            self._out += b"MPY: soft reboot\r\n"
            if self._mode == "raw":
                self._out += _RAW_PROMPT
                self._names = self._fresh_names()
            else:
                self._boot()
        elif self._mode == "friendly":
            self._out += byte

    def _boot(self):
        self._mode, self._code, self.table = "friendly", b"", None
        if self.files().get("main.py", b"").startswith(MAIN) and not self.crashes:
            self.table = Table(_DataFolder(self))
        if self.on_boot:
            self.on_boot()

    def _execute(self, code):
        try:
            exec(code, self._names)
        except OSError as error:
            self._out += f"\x04Traceback\r\nOSError: {error.errno or error}\r\n\x04>".encode()
        else:
            self._out += b"\x04\x04>"

    def _change(self, action, *arguments):
        self.changes += 1
        if self.changes == self.unplug_at_change:
            self.plugged = False
            return
        with _errno():
            action(*arguments)

    def _open(self, path, mode):
        if mode == "rb":
            return io.BytesIO(self.get(path))
        self._change(self.put, path, b"")
        return _Writer(lambda data: self._change(self.put, path, data + b"!" * self.corrupts))

    def _stat(self, path):
        with _errno():
            found = self.fs.stat(path)
        return (0x4000 if found.type == found.TYPE_DIR else 0x8000, 0, 0, 0, 0, 0, found.size)

    def _fresh_names(self):
        os = SimpleNamespace(
            stat=self._stat,
            listdir=self.fs.listdir,
            chdir=lambda path: None,
            statvfs=lambda path: (BLOCK, BLOCK, self.fs.block_count, self.free_bytes() // BLOCK),
            mkdir=lambda path: self._change(self.fs.mkdir, path),
            rmdir=lambda path: self._change(self.fs.rmdir, path),
            remove=lambda path: self._change(self.fs.remove, path),
            rename=lambda path, new_path: self._change(self.fs.rename, path, new_path),
        )
        sys = SimpleNamespace(implementation=self.implementation, platform=self.platform)
        stand_ins = {
            "__import__": lambda name, *_: {"os": os, "sys": sys}.get(name) or __import__(name),
            "open": self._open,
            "print": lambda text: self._out.extend(text.encode() + b"\r\n"),
        }
        return {"__builtins__": vars(builtins) | stand_ins}
