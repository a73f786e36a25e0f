"""Times sodalab's engine beside its peers, and as a run grows. Prints the first tables of docs/performance.md."""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Callable

PEERS = Path(__file__).parent / "peers"


@dataclass
class Timing:
    iterations: int
    x: float
    solve: float
    total: float = 0.0
    megabytes: float = 0.0


Contender = Callable[[], Timing]


def run_sodalab(program: str, game: str, *settings: str) -> Timing:
    command = [program, "run", str(PEERS / f"{game}.toml"), "--json", "-"]
    for setting in settings:
        command += ["--set", setting]
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        if status != 0:
            sys.exit(f"failed: {' '.join(command)}")
        output.seek(0)
        summary = json.load(output)
    learner, seconds = summary["learners"][0], summary["seconds"]
    return Timing(learner["iterations"], learner["x"][0], seconds["solve"], seconds["total"], usage.ru_maxrss * 1024e-6)


def run_peer(*command: str) -> Timing:
    line = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    fields = dict(re.findall(r"(\w+)=(\S+)", line))
    return Timing(int(fields["iterations"]), float(fields["x"]), float(fields["seconds"]))


def in_turns(contenders: dict[str, Contender], turns: int) -> dict[str, Timing]:
    """The medians. Taking turns spreads a shared machine's moods over all contenders."""
    timings: dict[str, list[Timing]] = {name: [] for name in contenders}
    for turn in range(turns):
        for name, contender in contenders.items():
            if turn == 0 or timings[name][0].solve < 1:  # seconds; a slower one is far out of the race
                timings[name].append(contender())
    return {
        name: Timing(runs[0].iterations, runs[0].x, statistics.median(run.solve for run in runs),
                     statistics.median(run.total for run in runs), max(run.megabytes for run in runs))
        for name, runs in timings.items()
    }


def installed_tools(python: str) -> list[str]:
    tools = []
    for tool in ("numpy", "numba", "jax"):
        if subprocess.run([python, "-c", f"import {tool}"], capture_output=True, check=False).returncode == 0:
            tools.append(tool)
        else:
            print(f"{python} has no {tool}, so it is left out; docs/performance.md says how to add it", file=sys.stderr)
    return tools


def race(program: str, by_hand: str, python: str, turns: int) -> float:
    """Returns sodalab's total on the ripple at w = 32, over the hand-written loop's time."""
    tools = installed_tools(python)
    print("| Game | w | Iterations | sodalab | C++ by hand | " + "".join(f"{tool} | " for tool in tools)
          + "Over C++ | Over the fastest peer |")
    print("|---|" + "--:|" * (6 + len(tools)))
    totals = {}
    for game in ("ripple", "well"):
        for window in ("32", "256"):
            contenders: dict[str, Contender] = {
                "sodalab": partial(run_sodalab, program, game, f"run.window={window}"),
                "by hand": partial(run_peer, by_hand, game, window),
            }
            for tool in tools:
                contenders[tool] = partial(run_peer, python, str(PEERS / "peers.py"), tool, game, window)
            timings = in_turns(contenders, turns)
            ours = timings.pop("sodalab")
            for name, peer in timings.items():
                if peer.iterations != ours.iterations or abs(peer.x - ours.x) > 1e-7:
                    sys.exit(f"{game}, w = {window}: {name} and sodalab differ: {peer} against {ours}")
            times = [timing.solve for timing in (ours, *timings.values())]
            print(f"| {game} | {window} | {ours.iterations:,} | " + "".join(f"{1000 * time:,.1f} | " for time in times)
                  + f"{ours.solve / times[1]:.2f} | {ours.solve / min(times[1:]):.2f} |", flush=True)
            totals[game, window] = ours.total / times[1]
    return totals["ripple", "32"]


def growth(program: str, turns: int) -> None:
    def pair(game: str, key: str, small: int, large: int) -> list[Timing]:
        sizes: dict[str, Contender] = {
            str(size): partial(run_sodalab, program, game, f"{key}={size}") for size in (small, large)
        }
        return list(in_turns(sizes, turns).values())

    for game, rounds in (("ripple", 2_000), ("well", 2_000), ("well", 100_000)):
        few, many = pair(game, "run.rounds", rounds, 10 * rounds)
        print(f"| {game}, from {rounds:,} rounds to ten times as many: solve; total; peak memory | "
              f"{many.solve / few.solve:.1f} ×; {many.total / few.total:.1f} ×; "
              f"{few.megabytes:.0f} to {many.megabytes:.0f} MB |")
    short, long = pair("well", "run.window", 10, 1000)
    ratio = (long.solve / long.iterations) / (short.solve / short.iterations)
    print(f"| well, time for an iteration at w = 1,000 over that at w = 10 | {ratio:.2f} × |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sodalab")
    parser.add_argument("by_hand")
    parser.add_argument("--python", default=sys.executable, help="one that has NumPy, Numba and JAX")
    parser.add_argument("--turns", type=int, default=7)
    arguments = parser.parse_args()
    total = race(arguments.sodalab, arguments.by_hand, arguments.python, arguments.turns)
    print("\n| Measure | Result |\n|---|--:|")
    print(f"| ripple at w = 32 with regret and variation, over the C++ loop's solve alone | {total:.1f} × |")
    growth(arguments.sodalab, arguments.turns)


if __name__ == "__main__":
    main()
