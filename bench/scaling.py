"""Measures how sodalab grows with its input, and how quickly it refuses what is past a limit.

Prints the tables under Limits in docs/files.md. Times are CPU seconds, which other work on the machine hardly moves.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Optional

MEMORY_CAP = 2_000_000 * 1024  # as ulimit -v 2000000
STEEPEST = 15  # ten times the job may cost this many times as much
QUICK_RUN = "[run]\nrounds = 20\nmax_inner = 20\nvariation = false\n"


@dataclass
class Cost:
    seconds: float
    megabytes: float
    status: int
    message: str


class Bench:
    """Each method that makes an input returns the command's arguments."""

    def __init__(self, program: str, folder: Path) -> None:
        self.program = program
        self.folder = folder

    def measure(self, arguments: list[str], cap: Optional[int] = None) -> Cost:
        def limit() -> None:
            if cap is not None:
                resource.setrlimit(resource.RLIMIT_AS, (cap, cap))

        with tempfile.TemporaryFile("w+") as errors:
            process = subprocess.Popen([self.program, *arguments], stdout=subprocess.DEVNULL, stderr=errors,
                                       cwd=self.folder, preexec_fn=limit)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            errors.seek(0)
            return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024e-6, process.returncode, errors.read())

    def write(self, name: str, head: str, line: str = "", count: int = 0, tail: str = "") -> None:
        """In pieces, because a child's peak memory starts from this process's."""
        with open(self.folder / name, "w", encoding="utf-8") as file:
            file.write(head)
            for done in range(0, count, 10_000):
                file.write(line * min(10_000, count - done))
            file.write(tail)

    def game(self, f: str, more: str = QUICK_RUN, line: str = "", count: int = 0, tail: str = "") -> list[str]:
        self.write("game.toml", f"[game]\nf = '{f}'\nx_range = [-2, 2]\ny_box = [-2, 2]\n{more}", line, count, tail)
        return ["run", "game.toml"]

    def rounds(self, count: int) -> list[str]:
        return self.game("(x - sin(t/10))^2 + x*y - y^2", f"[run]\nrounds = {count}\n")

    def table(self, rows: int, row: str = "2024-01-02;Pier;1.200,5\n", run: str = QUICK_RUN) -> list[str]:
        self.write("table.csv", "day;place;level\n", row, rows)
        return self.game("(x - level)^2 - y^2", run + "[data]\nfile = 'table.csv'\n")

    def columns(self, count: int) -> list[str]:
        self.write("table.csv", "".join(f"c{i}," for i in range(count)) + "level\n", "0.5," * count + "1\n", 100)
        return self.game("(x - level)^2 - y^2", QUICK_RUN + "[data]\nfile = 'table.csv'\n")

    def inline_values(self, count: int) -> list[str]:
        return self.game("(x - a)^2 - y^2", QUICK_RUN + "[data.values]\na = [", "0.125,\n", count, "]\n")

    def formula(self, characters: int) -> list[str]:
        terms = (f"+sin({1000 + k}e-3*x*t)*y/999" for k in range(characters // 23))
        return self.game("x^2 - y^2" + "".join(terms))

    def parts(self, count: int) -> list[str]:
        return self.game("x^2 - y^2", QUICK_RUN + "[game.where]\n" + "".join(f"p{i} = 'x + {i}'\n" for i in range(count)))

    def doubling_parts(self, levels: int) -> list[str]:
        lines = "".join(f"p{i + 1} = 'sin(p{i}) + cos(p{i})*y/2'\n" for i in range(levels))
        return self.game(f"x^2 - y^2 + p{levels}", QUICK_RUN + "[game.where]\np0 = 'x*t'\n" + lines)

    def oversized(self, name: str, size: int, arguments: list[str]) -> list[str]:
        os.truncate(self.folder / name, size)
        return arguments


def growth(bench: Bench) -> bool:
    jobs: list[tuple[str, Callable[[int], list[str]], int]] = [
        ("Rounds, with regret and variation", bench.rounds, 2_000),
        ("Rows of a table", bench.table, 100_000),
        ("Columns of a table", bench.columns, 2_000),
        ("Values inside a scenario", bench.inline_values, 100_000),
        ("Characters of a formula", bench.formula, 1_900),
        ("Named parts", bench.parts, 1_900),
        ("Levels of parts that each use the last twice", bench.doubling_parts, 19),
    ]
    print("| Ten times the | From | CPU seconds | Peak MB |\n|---|--:|--:|--:|")
    held = True
    for name, make, size in jobs:
        small, large = (bench.measure(make(count)) for count in (size, 10 * size))
        linear = large.seconds <= STEEPEST * small.seconds and large.megabytes <= STEEPEST * small.megabytes
        verdict = "failed: " + small.message + large.message if small.status or large.status else "" if linear else "too steep"
        held = held and not verdict
        print(f"| {name} | {size:,} | {small.seconds:.2f} → {large.seconds:.2f} | "
              f"{small.megabytes:.0f} → {large.megabytes:.0f} | {verdict}".rstrip(), flush=True)
    return held


def refusals(bench: Bench) -> bool:
    chain = "".join(f"p{i + 1} = 'p{i} + 1'\n" for i in range(1000))
    inputs: list[tuple[str, Callable[[], list[str]], str]] = [
        ("100,000 terms", lambda: bench.game("x" + "+x" * 99_999), "20,000 characters"),
        ("9,000 brackets", lambda: bench.game("(" * 9000 + "x" + ")" * 9000), "limit of 200"),
        ("1,000 nested parts", lambda: bench.game("p1000", "[game.where]\np0 = 'x'\n" + chain), "limit of 200"),
        ("Parts in a circle", lambda: bench.game("p", "[game.where]\np = 'q'\nq = 'p'\n"), "circle"),
        ("A scenario of 51 MB", lambda: bench.oversized("game.toml", 51_000_000, bench.game("x")), "50 MB"),
        ("A table of 201 MB", lambda: bench.oversized("table.csv", 201_000_000, bench.table(1)), "200 MB"),
        ("33 million rows in 198 MB", lambda: bench.table(33_000_000, "1;a;2\n", ""), "1,000,000 rounds"),
        ("24 million values inside a scenario", lambda: bench.game("a*x", "[data.values]\na = [", "1,", 24_000_000, "]"),
         "1,000,000 rounds"),
        ("As many, and 24 million rounds",
         lambda: bench.game("a*x", "[run]\nrounds = 24000000\n[data.values]\na = [", "1,", 24_000_000, "]"), "1,000,000"),
        ("8 million lists", lambda: bench.game("a*x", "[data.values]\n", "a=[1]\n", 8_000_000), "20,000 keys"),
        ("1,000,001 rounds", lambda: bench.rounds(1_000_001), "1,000,000"),
        ("A window of 1,000,001", lambda: bench.game("x", "[run]\nwindow = 1000001\n"), "1,000,000"),
        ("4 million learners", lambda: bench.game("x", "", "[[learner]]\n", 4_000_000), "limit of 16"),
        ("A trace of 4 GB", lambda: bench.game("+".join(f"sin(x*sin({k}*t))" for k in range(1, 600)),
                                               "[run]\nrounds = 1000000\n"), "4 GB"),
        ("A sweep of 2 million runs",
         lambda: ["sweep", "wave", "--vary", "run.delta=0.1:1:2000", "--seeds", "1000"], "1,000,000"),
        ("A picture 16,385 pixels wide",
         lambda: ["plot", "wave", "--view", "regret", "--size", "16385x100", "-o", "a.png"], "16,384"),
    ]
    print("| Refused under a cap of 2 GB | CPU seconds | Peak MB |\n|---|--:|--:|")
    held = True
    for name, make, limit in inputs:
        cost = bench.measure(make(), MEMORY_CAP)
        named = cost.status == 2 and limit in cost.message
        verdict = f"failed: {cost.message[:200]}" if not named else "too slow" if cost.seconds > 1 else ""
        held = held and not verdict
        print(f"| {name} | {cost.seconds:.2f} | {cost.megabytes:.0f} | {verdict}".rstrip(), flush=True)
    return held


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sodalab", type=Path)
    program = str(parser.parse_args().sodalab.resolve())
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(program, Path(folder))
        held = growth(bench)
        print()
        held = refusals(bench) and held
    sys.exit(0 if held else 1)


if __name__ == "__main__":
    main()
