"""The odds of two dice."""

from collections import Counter

from monopoly_panel.engine.luck import ALL_ROLLS

# The chance of each roll, with the lower die first, and of each total.
ROLL_CHANCES = {
    roll: count / len(ALL_ROLLS)
    for roll, count in Counter((min(roll), max(roll)) for roll in ALL_ROLLS).items()
}
TOTAL_COUNTS = Counter(map(sum, ALL_ROLLS))
TOTAL_CHANCES = {total: count / len(ALL_ROLLS) for total, count in TOTAL_COUNTS.items()}
MEAN_TOTAL = sum(TOTAL_COUNTS.elements()) / len(ALL_ROLLS)
