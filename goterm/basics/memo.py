"""Answers kept by their question, for work that takes a Control and so cannot use `lru_cache`."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Answer = TypeVar("Answer")


class Memo(Generic[Answer]):
    """When full it forgets everything. Two threads may work out the same answer."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._answers: dict[Hashable, Answer] = {}

    def known(self, question: Hashable) -> Answer | None:
        return self._answers.get(question)

    def keep(self, question: Hashable, answer: Answer) -> None:
        if len(self._answers) >= self._room:
            self._answers.clear()
        self._answers[question] = answer

    def get(self, question: Hashable, work_out: Callable[[], Answer]) -> Answer:
        answer = self.known(question)
        if answer is None:
            self.keep(question, answer := work_out())
        return answer
