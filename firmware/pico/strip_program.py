# ruff: noqa: F821
# mypy: disable-error-code="name-defined,no-untyped-call,untyped-decorator"
"""The strips' PIO program. Its instructions are names that the assembler supplies."""

import rp2

STRIP_HZ = 12_800_000  # 16 cycles make a bit of 1.25 us


@rp2.asm_pio(
    sideset_init=rp2.PIO.OUT_LOW, out_shiftdir=rp2.PIO.SHIFT_LEFT, autopull=True, pull_thresh=8
)
def strip() -> None:
    """High for 312 ns for a zero and 703 ns for a one. With no data it waits, low."""
    label("bit")
    out(x, 1).side(0)[6]
    jmp(not_x, "zero").side(1)[3]
    jmp("bit").side(1)[4]
    label("zero")
    nop().side(0)[4]
