"""A class on one server: 30 users with their own files, on loopback. Rewrites the table in docs/serving.md.

Run from the project's root: python -m benchmarks.load
"""

import io
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
from pyarrow import csv, table

from app import PAGES
from benchmarks.client import User
from benchmarks.harness import ROOT, serving
from benchmarks.inputs import random_frame
from benchmarks.results import machine, markdown, publish

USERS, ROUNDS, MOVES_A_ROUND = 30, 5, 8
SESSION_SECONDS = 5


def join(url, number, rows=5000):
    """A user whose file has names and a row count of its own."""
    frame = random_frame(np.random.default_rng(number), rows + number, 6, 10).add_prefix(f"user{number}_")
    user = User(url, "source=upload")
    user.upload(f"user{number}_.csv", frame.to_csv(index=False).encode())
    user.number, user.rows, user.rng = number, len(frame), random.Random(number)
    return user


def check(user):
    assert not user.errors, user.errors
    assert set(re.findall(r"user(\d+)_", user.text)) == {str(user.number)}, "somebody else's data"


def work(user, moves, pause=1.0):
    """Visit a page, pick a solver, then move the slider on Explore about once a `pause`. The waits for the moves."""
    user.open(user.rng.choice(PAGES))
    check(user)
    user.open("explore")
    user.choose("Solver", user.rng.choice(["Inverse", "Householder", "SVD", "Exact"]))
    waits = []
    for _ in range(moves):
        time.sleep(user.rng.uniform(0, 2 * pause))
        waits.append(user.slide(user.rng.randrange(28)))
        check(user)
        assert f"<dd>{user.rows:,}</dd>" in user.text
    return waits


def heavy_upload(url, content):
    user, start = User(url, "source=upload"), time.perf_counter()
    user.upload("heavy.csv", content)
    assert "<dd>1,000,000</dd>" in user.text
    user.leave()
    return time.perf_counter() - start


def main():

    csv.write_csv(table(random_frame(np.random.default_rng(0), 1_000_000, 20)), heavy := io.BytesIO())
    option = f"--server.disconnectedSessionTTL={SESSION_SECONDS}"
    with serving(ROOT / "app.py", option) as server, ThreadPoolExecutor(USERS + 1) as pool:
        rows, process = [], psutil.Process(server.process.pid)

        def note(moment, waits=()):
            times = (
                [f"{1e3 * each:,.0f}" for each in np.quantile(waits, [0.5, 0.95, 1])] if waits else [""] * 3
            )
            rows.append([moment, f"{process.memory_info().rss / 1e6:,.0f}", *times])

        def everybody_works(pause=1.0):
            return [
                wait
                for waits in pool.map(lambda user: work(user, MOVES_A_ROUND, pause), users)
                for wait in waits
            ]

        def everybody_leaves():
            for user in users:
                user.leave()
            time.sleep(SESSION_SECONDS + 25)

        first = join(server.url, USERS)
        for page in PAGES:
            first.open(page)
        first.leave()
        note("One user has seen every page")
        users = list(pool.map(lambda number: join(server.url, number), range(USERS)))
        note(f"{USERS} users have uploaded")
        for done in range(1, ROUNDS + 1):
            note(f"After {done * USERS * MOVES_A_ROUND:,} moves", everybody_works())
        upload = pool.submit(heavy_upload, server.url, heavy.getvalue())
        waits = everybody_works()
        note(f"While one more uploads {heavy.tell() / 1e6:,.0f} MB, fitted in {upload.result():.0f} s", waits)
        everybody_leaves()
        note("All have left, and their sessions have expired")
        users = list(pool.map(lambda number: join(server.url, number, rows=50_000), range(USERS)))
        note(f"{USERS} more, with ten times the rows", everybody_works())
        everybody_leaves()
        note("They have left too")
        assert "Traceback" not in server.log.read_text(), server.log.read_text()
    header = ["Moment", "Server memory, MB", "Median wait, ms", "95th percentile", "Longest"]
    publish(
        "serving.md",
        "load",
        f"On {machine()}, shared with the users' own threads:\n\n{markdown(header, rows)}",
    )


if __name__ == "__main__":
    main()
