import numpy as np
import pandas as pd
import pytest

import monopoly_panel as mp
from monopoly_panel.drawing.heat import heat_map
from monopoly_panel.drawing.heat import read_values as read_on
from monopoly_panel.text.language import language


def read_values(values):
    return read_on(values, mp.load_board("dhaka"))


def test_jail_does_not_drown_the_other_odds():
    marks = heat_map(language("bn"), read_values(mp.landing_odds("classic", stay_in_jail=True)))
    assert sorted(marks["heat"].values())[-2:] == [1, 1]
    assert (marks["heat"][30], marks["labels"][30]) == (0, "০.০%")
    assert [end[0] for end in marks["legend"]] == ["≤", "≥"]


@pytest.mark.parametrize(
    "values",
    [
        {1: 2000, 3: 500},
        pd.Series({1: 2000, 3: 500, 5: np.nan}),
        pd.Series({"mirpur rd": 2000, 3: 500, 5: None}, dtype="Int64"),
        [None, 2000, None, 500, *[None] * 36],
    ],
)
def test_sums_for_some_spaces(values):
    marks = heat_map(language(), read_values(values))
    assert marks == {
        "heat": {1: 1, 3: 0.25},
        "labels": {1: "2,000", 3: "500"},
        "legend": ["0", "2,000"],
    }


@pytest.mark.parametrize(("value", "heat"), [(0, 0), (3, 1), (-3, 0)])
def test_equal_values(value, heat):
    assert set(heat_map(language(), read_values(np.full(40, value)))["heat"].values()) == {heat}
