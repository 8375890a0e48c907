"""The failures that users are told about."""


class GotermError(Exception):
    """Bad input or a failed request. The message is one line that names the cause."""


class IllegalMoveError(GotermError):
    """A move that the rules forbid."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"illegal move: {cause}")
        self.cause = cause


class OutOfMemoryError(GotermError, MemoryError):
    """The system refused the memory that a search needs."""

    def __init__(self) -> None:
        super().__init__("unknown: out of memory")


class StoppedError(GotermError):
    """The user stopped a search before it had an answer."""

    def __init__(self) -> None:
        super().__init__("stopped")
