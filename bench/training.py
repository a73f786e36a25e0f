"""Times sodalab's training beside PyTorch, and at the paper's size. Prints the training tables of docs/performance.md."""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

PEER = Path(__file__).parent / "peers" / "wrm_peer.py"


def run_sodalab(program: str, scenario: str, threads: int, *settings: str) -> tuple[dict[str, Any], float]:
    """Returns the summary and the peak memory in MB."""
    command = [program, "run", scenario, "--threads", str(threads), "--json", "-"]
    for setting in ("training.attack_radius=unset", *settings):
        command += ["--set", setting]
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode != 0:
            sys.exit(f"failed: {' '.join(command)}")
        output.seek(0)
        return json.load(output), usage.ru_maxrss * 1024e-6


def our_iteration(program: str, threads: int) -> float:
    """Seconds. Unlike the peer's, they include reading the data."""
    summary, _ = run_sodalab(program, "fashion-quick", threads)
    return float(summary["seconds"]["solve"] / summary["learners"][0]["iterations"])


def peer_iteration(python: str, threads: int) -> float:
    line = subprocess.run([python, str(PEER), "--threads", str(threads)], check=True, capture_output=True, text=True)
    fields = dict(re.findall(r"(\w+)=(\S+)", line.stdout))
    return float(fields["seconds"]) / int(fields["iterations"])


def race(program: str, python: str, turns: int) -> None:
    print("| Threads | sodalab, ms | PyTorch, ms | Ratio |\n|--:|--:|--:|--:|")
    for threads in sorted({1, os.cpu_count() or 1}):
        times = [(our_iteration(program, threads), peer_iteration(python, threads)) for _ in range(turns)]
        ours, theirs = (statistics.median(column) for column in zip(*times))
        print(f"| {threads} | {1000 * ours:.1f} | {1000 * theirs:.1f} | {ours / theirs:.2f} |", flush=True)


def paper_size(program: str) -> None:
    """The window is full after ten rounds, and neither the memory nor an iteration's time grows after that."""
    print("\n| `fashion-paper` | Rounds | Iterations | Gradient calls | Seconds | Peak memory, MB |\n|---|--:|--:|--:|--:|--:|")
    for name, rounds, learner in (("SODA", 10, "{eta_x=1e-4, eta_y=5e-3}"),
                                  ("onlineGDmax", 3, "{algorithm='online-gdmax', eta_x=1e-3, eta_y=1e-3}")):
        summary, megabytes = run_sodalab(program, "fashion-paper", os.cpu_count() or 1, f"run.rounds={rounds}",
                                         f"learner=[{learner}]")
        totals = summary["learners"][0]
        print(f"| {name} | {rounds} | {totals['iterations']} | {totals['gradient_calls']} | "
              f"{summary['seconds']['solve']:.0f} | {megabytes:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sodalab")
    parser.add_argument("--python", default=sys.executable, help="one that has PyTorch")
    parser.add_argument("--turns", type=int, default=3)
    arguments = parser.parse_args()
    if subprocess.run([arguments.python, "-c", "import torch"], capture_output=True, check=False).returncode == 0:
        race(arguments.sodalab, arguments.python, arguments.turns)
    else:
        print(f"{arguments.python} has no PyTorch, so there is no race; docs/performance.md says how to add it",
              file=sys.stderr)
    paper_size(arguments.sodalab)


if __name__ == "__main__":
    main()
