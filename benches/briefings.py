#!/usr/bin/env python3
"""Times `sandtable brief` making three PDFs against headless Chromium printing the same three sheets.

Usage: benches/briefings.py BINARY SCENARIO...
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROUNDS = 5
CHROMIUM = [
    "chromium",
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-pdf-header-footer",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]


class Cost(NamedTuple):
    clock: float
    cpu: float
    megabytes: float


def measured(command: list[str]) -> Cost:
    """What a whole process takes, with the children that it waits for."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def compare(binary: str, scenario: str, folder: Path) -> str:
    brief = [binary, "brief", scenario, "--out", str(folder)]
    measured([*brief, "--format", "html"])
    browser = [*CHROMIUM, f"--user-data-dir={folder / 'profile'}", f"--print-to-pdf={folder / 'printed.pdf'}"]
    sheets = sorted(folder.glob("*.html"))
    # The two take turns, so that a busy spell slows both. The first round only warms the caches.
    rounds = [(measured(brief), [measured([*browser, str(sheet)]) for sheet in sheets]) for _ in range(ROUNDS + 1)][1:]
    ours = statistics.median(own.clock for own, _ in rounds)
    cpu = statistics.median(own.cpu for own, _ in rounds)
    memory = max(own.megabytes for own, _ in rounds)
    theirs = statistics.median(sum(each.clock for each in printed) for _, printed in rounds)
    cells = [f"{ours:.2f} s", f"{cpu:.2f} s", f"{memory:.0f} MB", f"{theirs:.2f} s", f"{theirs / ours:.1f}"]
    return f"| {Path(scenario).stem} | {' | '.join(cells)} |"


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    print("| Scenario | `brief` | Its CPU time | Peak memory | Chromium | Times as fast |")
    print("| --- | --: | --: | --: | --: | --: |")
    for scenario in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as folder:
            print(compare(sys.argv[1], scenario, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
