# ruff: noqa: F821
# mypy: disable-error-code="name-defined,no-untyped-call,untyped-decorator"
"""The PIO programs. Their instructions are names that the assembler supplies."""

import rp2

STRIP_HZ = 12_800_000  # 16 cycles make a bit of 1.25 us
SAMPLES_PER_MS = 4
KEYS_HZ = 25 * 1000 * SAMPLES_PER_MS  # 25 cycles a sample, and a whole divisor of any usual clock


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


@rp2.asm_pio(in_shiftdir=rp2.PIO.SHIFT_LEFT)
def keys() -> None:
    """Pushes the 16 pins over a 16-bit time, at the start and whenever they change.

    The interrupt only wakes the CPU. Y holds the last pins, and OSR the time, which counts
    samples downward.
    """
    mov(y, invert(null))
    wrap_target()
    in_(pins, 16)
    mov(x, isr)
    jmp(x_not_y, "changed")
    mov(isr, null)
    jmp("count")[2]
    label("changed")
    mov(y, x)
    in_(osr, 16)
    push(noblock)
    irq(rel(0))
    label("count")
    mov(x, osr)
    jmp(x_dec, "counted")
    label("counted")
    mov(osr, x)[15]
    wrap()
