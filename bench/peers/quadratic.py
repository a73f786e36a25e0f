"""The loop of quadratic_by_hand.cpp in Numba or JAX. Compile time is left out.

    python quadratic.py numba|jax NUMBERS
"""

import sys
import time
from typing import Any, Callable

import numpy as np

Array = Any  # of the tool's own kind
Solver = Callable[[], tuple[int, float]]  # gives the iterations and the last x1

ROUNDS, W, DELTA, KAPPA, ETA, CAP = 1000, 8, 0.001, 4.0, 0.2, 10_000
THRESHOLD = DELTA**2 / (2 * W * W)
numbers = np.fromfile(sys.argv[2], sep=" ")
N = int(numbers[0])
A, B, C = numbers[1:-N].reshape(3, N, N)
TILT = numbers[-N:].copy()
ROUND_NUMBERS = np.arange(1, ROUNDS + 1)
FILLS = np.minimum(ROUND_NUMBERS, W) / W
DRIFTS = np.convolve(np.sin(0.1 * ROUND_NUMBERS), np.ones(W) / W)[:ROUNDS]


def with_numba() -> Solver:
    import numba

    @numba.njit(fastmath=True)
    def solve(a: Array, b: Array, c: Array, tilt: Array, fills: Array, drifts: Array) -> tuple[int, float]:
        x, y, gx = np.zeros(N), np.zeros(N), np.zeros(N)
        ax, btx, by, cy = np.zeros(N), np.zeros(N), np.zeros(N), np.zeros(N)
        iterations = 0
        for fill, drift in zip(fills, drifts):
            gx[:] = fill * (ax + by) + drift * tilt
            for _ in range(CAP):
                for i in range(N):
                    x[i] -= ETA * gx[i]
                np.dot(a, x, ax)
                np.dot(x, b, btx)
                for i in range(N):
                    y[i] = min(1.0, max(-1.0, y[i] + ETA * fill * (btx[i] - cy[i])))
                np.dot(b, y, by)
                np.dot(c, y, cy)
                value = 0.0
                for i in range(N):
                    gx[i] = fill * (ax[i] + by[i]) + drift * tilt[i]
                    gap = (y[i] - min(1.0, max(-1.0, y[i] + ETA * fill * (btx[i] - cy[i])))) / ETA
                    value += KAPPA**2 * gap * gap + gx[i] * gx[i]
                iterations += 1
                if value <= THRESHOLD:
                    break
        return iterations, x[0]

    return lambda: solve(A, B, C, TILT, FILLS, DRIFTS)


def with_jax() -> Solver:
    import jax
    import jax.numpy as jnp

    jax.config.update("jax_enable_x64", True)
    State = tuple[Array, ...]

    @jax.jit
    def solve(a: Array, b: Array, c: Array) -> tuple[Array, Array]:
        def play(carried: State, given: tuple[Array, Array]) -> tuple[State, Array]:
            fill, drift = given

            def iterate(state: State) -> State:
                k, _, x, y, ax, by, cy = state
                x = x - ETA * (fill * (ax + by) + drift * TILT)
                ax, btx = a @ x, x @ b
                y = jnp.clip(y + ETA * fill * (btx - cy), -1, 1)
                by, cy = b @ y, c @ y
                gx = fill * (ax + by) + drift * TILT
                gap = (y - jnp.clip(y + ETA * fill * (btx - cy), -1, 1)) / ETA
                return k + 1, KAPPA**2 * gap @ gap + gx @ gx, x, y, ax, by, cy

            end = jax.lax.while_loop(lambda state: (state[0] < CAP) & (state[1] > THRESHOLD), iterate,
                                     (0, jnp.inf, *carried))
            return end[2:], end[0]

        last, counts = jax.lax.scan(play, (jnp.zeros(N),) * 5, (FILLS, DRIFTS))
        return counts.sum(), last[0][0]

    def run() -> tuple[int, float]:
        iterations, x = solve(A, B, C)
        return int(iterations), float(x)

    return run


def main() -> None:
    solve = with_numba() if sys.argv[1] == "numba" else with_jax()
    solve()
    begin = time.perf_counter()
    iterations, x = solve()
    print(f"iterations={iterations} x={x:.9f} seconds={time.perf_counter() - begin:.6f}")


if __name__ == "__main__":
    main()
