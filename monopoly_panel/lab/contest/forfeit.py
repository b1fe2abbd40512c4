"""Why an entrant loses a game without playing it out."""

from enum import StrEnum


class Fault(StrEnum):
    RAISED = "raised"
    ILLEGAL = "illegal"
    TAMPERED = "tampered"
    TIMED_OUT = "timed out"
    STALLED = "stalled"
    CRASHED = "crashed"


class ForfeitError(Exception):
    def __init__(self, fault: str, detail: str) -> None:
        super().__init__(detail)
        self.fault = Fault(fault)
