from collections import Counter
from itertools import combinations, permutations, product

import pytest

from monopoly_panel.lab.contest.seating import tables


def spread(counts, keys):
    return max(counts[key] for key in keys) - min(counts[key] for key in keys)


@pytest.mark.parametrize(("entrants", "seats"), [(2, 2), (4, 4), (5, 4), (6, 4), (9, 6), (12, 8)])
def test_any_number_of_games_is_shared_out_evenly_and_so_is_each_seat(entrants, seats):
    for games in range(1, 2 * entrants + 2):
        seating, everyone = tables(entrants, seats, games, seed=games), range(entrants)
        assert [len(set(table)) for table in seating] == [seats] * games
        assert spread(Counter(entrant for table in seating for entrant in table), everyone) <= 1
        seated = Counter(placing for table in seating for placing in enumerate(table))
        assert spread(seated, [*product(range(seats), everyone)]) <= 1


@pytest.mark.parametrize(("entrants", "seats"), [(4, 4), (7, 2), (8, 4), (30, 4)])
def test_every_pair_meets_about_as_often_and_nobody_keeps_a_neighbour(entrants, seats):
    seating, everyone = tables(entrants, seats, 1000, seed=1), range(entrants)
    met = Counter(pair for table in seating for pair in combinations(sorted(table), 2))
    followed = Counter((table[at - 1], table[at]) for table in seating for at in range(seats))
    assert spread(met, [*combinations(everyone, 2)]) <= 4
    assert spread(followed, [*permutations(everyone, 2)]) <= 7


def test_the_seed_decides_the_seating():
    assert tables(9, 4, 30, seed=1) == tables(9, 4, 30, seed=1) != tables(9, 4, 30, seed=2)
