#!/usr/bin/env python3
"""Measures the cost of a game between bots.

Usage: benches/games.py BINARY [instructions] [scaling] [growth] [threads] [verdicts]
(default: all; the first two need valgrind)
"""

import math
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FIXTURES = Path(__file__).resolve().parent.parent / "tests" / "fixtures"
FORCES = {
    "brom_geste": ("legion_infantry", "spahis"),
    "lasalle": ("infantry", "cavalry"),
    "generic": ("infantry", "cavalry"),
}
TERRAIN = ("woods", "hill", "rough", "building")
# The units in a large battle, and how many games of it are timed.
LARGE_BATTLES = {56: 100, 560: 10}
MOST_GROWTH = 40
THREAD_GAMES = 3_000
THREAD_ROUNDS = 11
MOST_SECONDS = 30


def playtest(binary: str, scenario: Path, games: int, jobs: int) -> list[str]:
    sizes = ["--games", str(games), "--jobs", str(jobs)]
    return [binary, "playtest", str(scenario), "--quick", *sizes, "--format", "json"]


def instructions_a_game(binary: str, scenario: Path, few: int, many: int) -> float:
    """The difference between two batches, which leaves out compiling and reporting."""

    def count(games: int) -> int:
        command = ["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null"]
        run = subprocess.run(command + playtest(binary, scenario, games, 1), capture_output=True, text=True, check=True)
        return int(re.findall(r"Collected : (\d+)", run.stderr)[0])

    return (count(many) - count(few)) / (many - few)


def battle(rules: str, brigades: int) -> str:
    """Each side has so many brigades of four foot and two horse, on a front that grows with them."""
    foot, horse = FORCES[rules]
    text = f'scenario "Battle"\nrules {rules}\ntable {72 * brigades}in x 48in\nmeasure in\nturns 12\n'
    for side, home, y in (("red", "south", 6), ("blue", "north", 42)):
        units = (
            f"unit {side}{n}: {horse if n % 3 == 0 else foot}, at ({6 + 12 * n}, {y})\n" for n in range(6 * brigades)
        )
        text += f"side {side} {{\nhome {home}\n{''.join(units)}}}\n"
    return (
        text
        + "victory {\nred wins if losses(red) < losses(blue)\nblue wins if losses(blue) < losses(red)\ndraw otherwise\n}\n"
    )


def large_battle(rules: str, units: int) -> str:
    """Two armies of foot with terrain between them, on a table whose area grows with their numbers."""
    depth = round(48 * math.sqrt(units / 14))
    width, pieces = depth * 3 // 2, units * 3 // 7
    across = math.ceil(math.sqrt(pieces / 2))
    text = f'scenario "Battle"\nrules {rules}\ntable {width}in x {depth}in\nmeasure in\nturns 8\nterrain {{\n'
    for n in range(pieces):
        x = width * (0.32 + 0.36 * (n % across + 0.5) / across)
        y = depth * (n // across + 0.5) / math.ceil(pieces / across)
        text += f"{TERRAIN[n % 4]} piece{n}: circle ({x:.1f}, {y:.1f}) radius 2.5in\n"
    text += "}\n"
    troop = FORCES[rules][0] + (", 12 figures" if rules == "brom_geste" else "")
    for side, edge in (("blue", "west"), ("red", "east")):
        text += f"zone {side}_ground: edge {edge}, depth {width * 3 // 10}in\n"
        text += f"side {side} {{\ndeploy in {side}_ground\nunit {side}_foot: {troop}, count {units // 2}\n}}\n"
    return text + "victory {\nblue wins if losses(red) > losses(blue)\nred wins otherwise\n}\n"


def seconds_a_game(binary: str, scenario: Path, bot: str, games: int) -> float:
    """CPU time, less that of a batch of one game, which leaves out compiling and reporting."""

    def seconds(games: int) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        command = playtest(binary, scenario, games, 1) + ["--bot", f"red={bot}", "--bot", f"blue={bot}"]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before

    return (seconds(1 + games) - seconds(1)) / games


def instructions(binary: str) -> None:
    for name in ("desert_convoy.sand", "fort_convoy.sand"):
        print(f"{name}: {instructions_a_game(binary, FIXTURES / name, 20, 220) / 1e6:.2f} million instructions a game")


def scaling(binary: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder) / "battle.sand"
        for rules in FORCES:
            costs = []
            for brigades in (1, 10):
                scenario.write_text(battle(rules, brigades))
                costs.append(instructions_a_game(binary, scenario, 5, 5 + 50 // brigades) / 1e6)
            print(
                f"{rules}: 12 units {costs[0]:.1f} million, 120 units {costs[1]:.1f} million: {costs[1] / costs[0]:.1f} times"
            )


def growth(binary: str) -> None:
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder) / "battle.sand"
        for rules in FORCES:
            for bot in ("general", "random"):
                costs = {}
                for units, games in LARGE_BATTLES.items():
                    scenario.write_text(large_battle(rules, units))
                    costs[units] = seconds_a_game(binary, scenario, bot, games)
                small, large = costs.values()
                worst = max(worst, large / small)
                times = ", ".join(f"{units} units {1000 * cost:.1f} ms" for units, cost in costs.items())
                print(f"{rules}, {bot}: {times}: {large / small:.0f} times", flush=True)
    if worst > MOST_GROWTH:
        sys.exit(f"ten times the units cost more than {MOST_GROWTH} times as much")


def threads(binary: str) -> None:
    def rate(processes: int, jobs: int) -> float:
        command = playtest(binary, FIXTURES / "desert_convoy.sand", THREAD_GAMES // processes, jobs)
        start = time.perf_counter()
        running = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(processes)]
        if any(process.wait() for process in running):
            sys.exit("playtest failed")
        return THREAD_GAMES / (time.perf_counter() - start)

    # They take turns, so that a busy spell slows all. Two processes share nothing, so they show the machine's limit.
    rounds = [(rate(1, 1), rate(1, 2), rate(2, 1)) for _ in range(THREAD_ROUNDS)]
    one, two, apart = (statistics.median(rates) for rates in zip(*rounds, strict=True))
    print(f"one thread {one:.0f} games a second, two {two:.0f}: {two / one:.2f} times")
    print(f"two processes {apart:.0f}: {apart / one:.2f} times")


def verdicts(binary: str) -> None:
    """The default playtest of each scenario of the pack, on two threads."""
    slowest = 0.0
    for scenario in sorted((FIXTURES.parent.parent / "scenarios").glob("*.sand")):
        start = time.perf_counter()
        subprocess.run([binary, "playtest", str(scenario), "--jobs", "2"], stdout=subprocess.DEVNULL, check=True)
        seconds = time.perf_counter() - start
        slowest = max(slowest, seconds)
        print(f"{scenario.stem}: {seconds:.1f} s", flush=True)
    if slowest > MOST_SECONDS:
        sys.exit(f"a playtest took more than {MOST_SECONDS} s")


def main() -> None:
    measures = {measure.__name__: measure for measure in (instructions, scaling, growth, threads, verdicts)}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(measures):
        sys.exit(__doc__)
    for name in sys.argv[2:] or measures:
        measures[name](sys.argv[1])


if __name__ == "__main__":
    main()
