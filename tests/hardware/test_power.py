"""The power figures against sums done another way, and against the parts' limits."""

import pytest

from hardware.source import power
from scoreboard.palette import lane_allowance


def limit_faults():
    for budget_ma in (power.BUDGET_MA, power.OUTSIDE_BUDGET_MA):
        if budget_ma > 0.85 * power.FUSE_HOLD_MA:  # it holds less in a warm case
            yield "the fuse may trip in play"
        if power.rail_volts(5.0, budget_ma, power.FUSE_MOST_OHMS) < 4.5:
            yield "the level shifter is starved"
        weakest = power.rail_volts(4.75, budget_ma, power.FUSE_TRIPPED_OHMS)
        if weakest - power.lane_drop_volts(2, budget_ma) < 3.5:
            yield "hole 121 is starved"
    if power.FUSE_TRIP_MA > 2000:
        yield "the fuse passes more than the switches take"
    if power.rail_uf(3) > 100:
        yield "the inrush is too large"


def test_every_part_is_within_its_limits():
    assert list(limit_faults()) == []


@pytest.mark.parametrize(
    ("name", "value", "fault"),
    [
        ("FUSE_HOLD_MA", 500, "the fuse may trip in play"),
        ("OUTSIDE_BUDGET_MA", 2000, "the fuse may trip in play"),
        ("FUSE_MOST_OHMS", 0.77, "the level shifter is starved"),
        ("LANE_OHMS", 4, "hole 121 is starved"),
        ("FUSE_TRIP_MA", 5000, "the fuse passes more than the switches take"),
        ("BULK_UF", 1000, "the inrush is too large"),
    ],
)
def test_a_wrong_part_is_caught(monkeypatch, name, value, fault):
    monkeypatch.setattr(power, name, value)
    assert fault in limit_faults()


@pytest.mark.parametrize("lanes", [2, 3])
@pytest.mark.parametrize("budget_ma", [power.BUDGET_MA, power.OUTSIDE_BUDGET_MA])
def test_the_firmware_spends_what_the_page_leaves_for_light(lanes, budget_ma):
    light_ma = lanes * lane_allowance(budget_ma, lanes) * 20 / 255
    assert budget_ma - 1 < power.dark_ma(lanes) + light_ma <= budget_ma


@pytest.mark.parametrize(("lanes", "light_ma"), [(2, 104), (3, 29)])
def test_the_drop_along_a_lane_is_the_sum_over_its_leds(lanes, light_ma):
    steps_mv = [(light_ma + beyond) * power.LANE_OHMS / 121 for beyond in range(1, 122)]
    assert power.lane_drop_volts(lanes, 500) == pytest.approx(sum(steps_mv) / 1000, rel=0.01)


def test_the_page_has_the_figures_of_a_worked_example():
    page = power.files()["power.md"].decode()
    assert "| Left for light | 208 mA | 87 mA |" in page  # 500 - 50 - 121 a lane
    assert "| USB | 5.00 V | 500 mA | 4.76 V |" in page  # 0.5 A through 0.47 ohms
    assert "| Charge at 5 V | 356 µC |" in page  # 47 + 24.3 µF
    assert "| Playing, at the whole budget | 13 h |" in page  # 85% of 37 Wh at 2.5 W
