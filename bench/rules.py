"""Times methods that are typed as rules, beside the built-in SODA and their peers. Prints a table of docs/performance.md."""

import argparse
import sys
from functools import partial

from engine import PEERS, Contender, in_turns, installed_tools, run_peer, run_sodalab

ASCENT = "y = proj_y(y + eta_y*grad_y(x, y))"
TYPED = ("method.typed.until=stop-test", "learner.algorithm=typed")
METHODS = {
    "soda": (f"method.typed.rule=x = x - eta_x*grad_x(x, y)\n{ASCENT}", *TYPED),
    "momentum": (f"method.typed.rule=m = 0.5*m + grad_x(x, y)\nx = x - eta_x*m\n{ASCENT}", "method.typed.start=m = 0", *TYPED),
    "adam": ("learner.algorithm=adam", "learner.steps=50", "learner.eta_x=0.001", "learner.eta_y=0.001"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sodalab")
    parser.add_argument("--python", default=sys.executable, help="one that has Numba and JAX")
    parser.add_argument("--turns", type=int, default=7)
    arguments = parser.parse_args()
    tools = [tool for tool in installed_tools(arguments.python) if tool != "numpy"]
    print("| Rule | Game | Iterations | Typed | Of which to compile | Built in | " + "".join(f"{tool} | " for tool in tools) + "Over the fastest other |")
    print("|---|---|" + "--:|" * (5 + len(tools)))
    for method, settings in METHODS.items():
        for game in ("ripple", "well"):
            contenders: dict[str, Contender] = {"typed": partial(run_sodalab, arguments.sodalab, game, *settings)}
            contenders["one round"] = partial(run_sodalab, arguments.sodalab, game, *settings, "run.rounds=1")
            if method == "soda":
                contenders["built in"] = partial(run_sodalab, arguments.sodalab, game)
            for tool in tools if method != "soda" else ():
                contenders[tool] = partial(run_peer, arguments.python, str(PEERS / "peers.py"), tool, game, "32", method)
            timings = in_turns(contenders, arguments.turns * (5 if method == "soda" else 1))
            ours, compiling = timings.pop("typed"), timings.pop("one round")
            tolerance = 1e-5 if method == "adam" else 1e-7  # Adam never settles, so rounding grows
            for name, other in timings.items():
                if other.iterations != ours.iterations or abs(other.x - ours.x) > tolerance:
                    sys.exit(f"{method} on {game}: {name} and the rule differ: {other} against {ours}")
            cells = [f"{1000 * timings[name].solve:.1f}" if name in timings else "" for name in ("built in", *tools)]
            ratio = f"{ours.solve / min(other.solve for other in timings.values()):.2f}" if timings else ""
            print(f"| {method} | {game} | {ours.iterations:,} | {1000 * ours.solve:.1f} | {1000 * compiling.solve:.1f} | "
                  f"{' | '.join(cells)} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()
