# ruff: noqa: F821
# mypy: disable-error-code="name-defined,no-untyped-call,untyped-decorator"
"""The keys' PIO program. Its instructions are names that the assembler supplies."""

import rp2

SAMPLES_PER_MS = 4
KEYS_HZ = 25 * 1000 * SAMPLES_PER_MS  # 25 cycles a sample, and a whole divisor of any usual clock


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
