"""Times lists and searches under 50 clients, with 10,000 scenes and with 100,000. It needs wrk."""

import contextlib
import itertools
import random
import re
import sqlite3
import subprocess
import tempfile
import time
from pathlib import Path

from servers import Gallery, Postgres

QUERIES = ["sort=hot", "sort=new", "sort=top&span=week", "sort=top&span=month", "sort=top", "sort=hot&with=puzzle",
           "q=w1", "q=w400&sort=top", "q=w2+w30"]
DAY = 86400


def fill(file: Path, count: int) -> None:
    """Writes a year of scenes straight into the tables. Each has eight words of 5,000, by Zipf's law."""
    dice = random.Random(1)
    weights = list(itertools.accumulate(1 / rank for rank in range(1, 5001)))
    with contextlib.closing(sqlite3.connect(file)) as database, database:
        database.execute("PRAGMA cache_size = -500000")
        for scene in range(1, count + 1):
            days = 365 * (1 - scene / count)
            words = [f"w{rank}" for rank in dice.choices(range(1, 5001), cum_weights=weights, k=8)]
            votes, published = int(dice.paretovariate(1.2)) - 1, int(time.time() - days * DAY)
            age, is_puzzle = (days > 7) + (days > 30), scene % 20 == 0
            database.execute("INSERT INTO scenes VALUES (?, ?, 'someone', ?, ?, NULL, ?, ?, 0, ?, ?, '', '', 1)",
                             (scene, " ".join(words[:3]), " ".join(words[3:]), votes, published, 2 * is_puzzle, scene, age))
            heat = published + (DAY * votes.bit_length() if age == 0 else 0)
            terms = {*words, *["#week", "#month", "#all"][age:], *["#puzzle"] * is_puzzle}
            database.executemany(
                "INSERT INTO postings VALUES (?, ?, ?, ?)", [
                    (term, scene, votes, heat) for term in terms])


def slowest_ms(gallery: Gallery, query: str) -> float:
    assert len(gallery.titles(query)) > 10
    report = subprocess.run(["wrk", "-t1", "-c50", "-d2s", "--latency", f"http://127.0.0.1:{gallery.port}/api/scenes?{query}"],
                            check=True, capture_output=True, text=True).stdout
    found = re.search(r"99%\s+([\d.]+)(us|ms|s)", report)
    assert found and "Non-2xx" not in report, report
    return float(found[1]) * {"us": 0.001, "ms": 1, "s": 1000}[found[2]]


def main() -> None:
    with tempfile.TemporaryDirectory() as name, contextlib.closing(Postgres()) as postgres:
        print("The 99th percentile in ms of", *QUERIES, "and then the peak of memory")
        for count in (10_000, 100_000):
            folder = Path(tempfile.mkdtemp(dir=name))
            url = postgres.new_database()
            with Gallery(folder, ["--data", str(folder)], "--no-examples") as empty:
                fill(folder / "gallery.sqlite", count)
                empty.operate("copy", url)
            postgres.run("vacuumdb", "--analyze", url)
            for kind, place in (("SQLite", ["--data", str(folder)]), ("PostgreSQL", ["--database", url])):
                with Gallery(folder, place, "--no-examples") as gallery:
                    times = [f"{slowest_ms(gallery, query):.1f}" for query in QUERIES]
                    peak = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{gallery.process.pid}/status").read_text())[0]
                    print(kind, count, *times, f"{int(peak) >> 10} MiB", sep=" | ", flush=True)


if __name__ == "__main__":
    main()
