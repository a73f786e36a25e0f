"""Times an iteration on games with vectors, beside its peers and as the dimensions grow. Prints a table of docs/performance.md."""

import argparse
import random
import sys
import tempfile
from functools import partial
from pathlib import Path

from engine import PEERS, Contender, Timing, in_turns, installed_tools, run_peer, run_sodalab

Matrix = list[list[float]]
QUADRATIC = "x' A x/2 + x' B y - y' C y/2 + sin(0.1*t)*b' x"
ENTRYWISE = "sum(log(cosh(x - sin(0.1*t)*b))) + x' (x + y)/2 - y' y/2"


def write_game(folder: Path, f: str, size: int) -> tuple[Path, Path]:
    """The scenario, and the same numbers for the peers. A and C are symmetric, and near 2 times the identity."""
    draws = random.Random(size)

    def drawn() -> Matrix:
        return [[draws.gauss(0, 0.5 / size**0.5) for _ in range(size)] for _ in range(size)]

    def definite() -> Matrix:
        m = drawn()
        return [[(m[i][j] + m[j][i]) / 2 + 2 * (i == j) for j in range(size)] for i in range(size)]

    a, b, c = definite(), drawn(), definite()
    tilt = [draws.gauss(0, 5) for _ in range(size)]
    scenario, numbers = folder / "game.toml", folder / "numbers.txt"
    scenario.write_text(f"""[game]
f = "{f}"
x_size = {size}
x_range = [-9, 9]
y_size = {size}
y_box = [-1, 1]
ell = 4
mu = 1
[params]
A = {a}
B = {b}
C = {c}
b = {tilt}
[run]
rounds = 1000
delta = 0.001
variation = false
[[learner]]
eta_x = 0.2
eta_y = 0.2
""")
    numbers.write_text(" ".join(map(str, [size, *(entry for m in (a, b, c) for row in m for entry in row), *tilt])))
    return scenario, numbers


def microseconds(timing: Timing) -> float:
    return 1e6 * timing.solve / timing.iterations


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sodalab")
    parser.add_argument("by_hand")
    parser.add_argument("--python", default=sys.executable, help="one that has Numba and JAX")
    parser.add_argument("--turns", type=int, default=7)
    arguments = parser.parse_args()
    tools = [tool for tool in installed_tools(arguments.python) if tool != "numpy"]
    print("| Game | Dimensions | Iterations | sodalab | Eigen by hand | " + "".join(f"{tool} | " for tool in tools) + "Over Eigen |")
    print("|---|" + "--:|" * (5 + len(tools)))
    for name, f in (("quadratic", QUADRATIC), ("entry by entry", ENTRYWISE)):
        for size in (10, 100):
            with tempfile.TemporaryDirectory() as folder:
                scenario, numbers = write_game(Path(folder), f, size)
                contenders: dict[str, Contender] = {"sodalab": partial(run_sodalab, arguments.sodalab, str(scenario.with_suffix("")))}
                if f == QUADRATIC:
                    contenders["by hand"] = partial(run_peer, arguments.by_hand, str(numbers))
                    for tool in tools:
                        contenders[tool] = partial(run_peer, arguments.python, str(PEERS / "quadratic.py"), tool, str(numbers))
                timings = in_turns(contenders, arguments.turns)
            ours = timings.pop("sodalab")
            for peer_name, peer in timings.items():
                if peer.iterations != ours.iterations or abs(peer.x - ours.x) > 1e-7:
                    sys.exit(f"{size} dimensions: {peer_name} and sodalab differ: {peer} against {ours}")
            cells = [f"{microseconds(peer):.2f}" for peer in timings.values()]
            cells += [f"{ours.solve / timings['by hand'].solve:.2f}"] if timings else [""] * (2 + len(tools))
            print(f"| {name} | {size} + {size} | {ours.iterations:,} | {microseconds(ours):.2f} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
