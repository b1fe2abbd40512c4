import heapq
from itertools import count


class ManualClock:
    """Time passes only when a test says so."""

    def __init__(self):
        self.time = 1_000_000.0
        self._calls = []
        self._order = count()

    def now(self):
        return self.time

    def call_later(self, seconds, callback):
        pending = [callback]
        heapq.heappush(self._calls, (self.time + seconds, next(self._order), pending))
        return pending.clear

    def run_on(self, loop):
        pass

    def call(self, work):
        return work()

    def compute(self, work, finish, visitor):
        return self.call_later(0, lambda: finish(work))

    @property
    def pending(self):
        return sum(bool(call[2]) for call in self._calls)

    def advance(self, seconds=0.0):
        end = self.time + seconds
        while self._calls and self._calls[0][0] <= end:
            when, _, pending = heapq.heappop(self._calls)
            self.time = max(self.time, when)
            if pending:
                pending.pop()()
        self.time = end
