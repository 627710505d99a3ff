"""Drivers for the Raspberry Pi Pico: the only code that touches hardware."""
