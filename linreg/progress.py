"""Long computations say how far they are. Whoever listens may show it, or stop them by raising."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float], None]

_listener: ContextVar[Listener | None] = ContextVar("progress_listener", default=None)


def report(task: str, fraction: float) -> None:
    """Tell the listener, if there is one, that `task` is this far along. Cheap enough for inner loops."""
    if listener := _listener.get():
        listener(task, fraction)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send this thread's reports to `listener` for the length of the block."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
