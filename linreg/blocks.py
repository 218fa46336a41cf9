"""Passes over many rows: a block at a time, on every core, with no full copy of the table."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

from linreg import progress
from linreg.arrays import Array

T = TypeVar("T")

_WORKERS = min(8, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
_BLOCK_CELLS = 400_000
_FEWEST_BLOCK_ROWS = 4096


class Block:
    """A run of rows, and scratch arrays that last from one block to the next."""

    def __init__(self, rows: slice, scratch: dict[object, Array]) -> None:
        self.rows = rows
        self.height = rows.stop - rows.start
        self._scratch = scratch

    def buffer(self, name: object, width: int) -> Array:
        """An uninitialized array with one row for each of `width` columns of this block."""
        size = width * self.height
        if name not in self._scratch or self._scratch[name].size < size:
            self._scratch[name] = np.empty(size)
        return self._scratch[name][:size].reshape(width, self.height)

    def gather(self, columns: Sequence[Array]) -> Array:
        """This block of the columns as float64, transposed so that each column is contiguous."""
        out = self.buffer("gathered", len(columns))
        np.concatenate([column[self.rows] for column in columns], out=out.reshape(-1))
        return out


def map_blocks(work: Callable[[Block], T], height: int, width: int, task: str) -> Iterator[T]:
    """Yield `work(block)` for each block of a table of this shape, in order."""
    step = max(_FEWEST_BLOCK_ROWS, _BLOCK_CELLS // max(width, 1))
    if height <= step:
        yield work(Block(slice(0, height), {}))
        return
    # Equal blocks, as many for each worker, so that none sits idle at the end.
    edges = np.linspace(0, height, _WORKERS * -(-height // (step * _WORKERS)) + 1).astype(int).tolist()
    scratch = threading.local()

    def run(index: int) -> T:
        return work(Block(slice(edges[index], edges[index + 1]), vars(scratch)))  # type: ignore[arg-type]

    total = len(edges) - 1
    with single_threaded_blas(), ThreadPoolExecutor(_WORKERS) as pool:
        ahead = min(2 * _WORKERS, total)
        running: deque[Future[T]] = deque(pool.submit(run, index) for index in range(ahead))
        for done in range(total):
            result = running.popleft().result()
            if done + ahead < total:
                running.append(pool.submit(run, done + ahead))
            progress.report(task, (done + 1) / total)
            yield result


_blas_lock = threading.Lock()
_blas_limits: list[Any] = []


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController()


@contextmanager
def single_threaded_blas() -> Iterator[None]:
    """Keep BLAS's own threads out of the way of ours.

    The limit holds for the whole process, so overlapping callers stack it and the last one out lifts it.
    """
    with _blas_lock:
        _blas_limits.append(None if _blas_limits else _blas().limit(limits=1, user_api="blas"))
    try:
        yield
    finally:
        with _blas_lock:
            if limit := _blas_limits.pop():
                limit.restore_original_limits()
