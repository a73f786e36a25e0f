"""SODA, SODA with momentum, or Adam on well.toml and ripple.toml in the tools that a researcher would otherwise use. Compile time is left out.

    python peers.py numpy|numba|jax well|ripple WINDOW [momentum|adam]
"""

import sys
import time
from typing import Any, Callable

import numpy as np

Number = Any  # a float, or an array of the tool's own
Slope = Callable[[Number, Number, Number, Number], Number]  # of x, y and the two series in t
Solver = Callable[[], tuple[int, float]]  # gives the iterations and the last x

ROUNDS, DELTA, CAP = 2000, 0.01, 10_000
tool, game, w = sys.argv[1], sys.argv[2], int(sys.argv[3])
method = sys.argv[4] if len(sys.argv) > 4 else "soda"
BETA, ADAM_STEPS, ADAM_ETA = 0.5, 50, 0.001
xp: Any = np
if tool == "jax":
    import jax
    import jax.numpy

    xp = jax.numpy
    jax.config.update("jax_enable_x64", True)


def well_x(x: Number, y: Number, p: Number, q: Number) -> Number:
    return x * (x * x - 1) + p + 0.5 * y


def well_y(x: Number, y: Number, p: Number, q: Number) -> Number:
    return 0.5 * x - y + q


def ripple_x(x: Number, y: Number, p: Number, q: Number) -> Number:
    return 2 * (x - p) / (1 + (x - p) ** 2) - 0.6 * xp.sin(3 * x) + y * (1 - xp.tanh(x - q) ** 2)


def ripple_y(x: Number, y: Number, p: Number, q: Number) -> Number:
    return xp.tanh(x - q) - y


ts = np.arange(ROUNDS + 1.0)
if game == "well":
    KAPPA, ETA_X, ETA_Y, X0, Y0, WALL = 11.1, 0.08, 0.5, 1.5, -1.0, 2.0
    P, Q = 0.6 * np.sin(0.1 * ts), 0 * ts
    gx, gy = well_x, well_y
else:
    KAPPA, ETA_X, ETA_Y, X0, Y0, WALL = 5.1, 0.1, 0.4, -2.0, 1.0, 1.5
    P, Q = 1.5 * np.sin(0.07 * ts), np.cos(0.11 * ts)
    gx, gy = ripple_x, ripple_y
THRESHOLD = DELTA**2 / (2 * w * w)


def looping(mean_x: Slope, mean_y: Slope) -> Solver:
    def solve() -> tuple[int, float]:
        x, y, iterations = X0, Y0, 0
        for t in range(1, ROUNDS + 1):
            p, q = P[max(1, t - w + 1) : t + 1], Q[max(1, t - w + 1) : t + 1]
            g = mean_x(x, y, p, q)
            for _ in range(CAP):
                x -= ETA_X * g
                y = min(WALL, max(-WALL, y + ETA_Y * mean_y(x, y, p, q)))
                g = mean_x(x, y, p, q)
                iterations += 1
                gap = KAPPA / ETA_Y * (y - min(WALL, max(-WALL, y + ETA_Y * mean_y(x, y, p, q))))
                if gap * gap + g * g <= THRESHOLD:
                    break
        return iterations, x

    def with_momentum() -> tuple[int, float]:
        x, y, m, iterations = X0, Y0, 0.0, 0
        for t in range(1, ROUNDS + 1):
            p, q = P[max(1, t - w + 1) : t + 1], Q[max(1, t - w + 1) : t + 1]
            g = mean_x(x, y, p, q)
            for _ in range(CAP):
                m = BETA * m + g
                x -= ETA_X * m
                y = min(WALL, max(-WALL, y + ETA_Y * mean_y(x, y, p, q)))
                g = mean_x(x, y, p, q)
                iterations += 1
                gap = KAPPA / ETA_Y * (y - min(WALL, max(-WALL, y + ETA_Y * mean_y(x, y, p, q))))
                if gap * gap + g * g <= THRESHOLD:
                    break
        return iterations, x

    def adam() -> tuple[int, float]:
        x, y, m_x, m_y, v_x, v_y, count = X0, Y0, 0.0, 0.0, 0.0, 0.0, 0
        for t in range(1, ROUNDS + 1):
            p, q = P[max(1, t - w + 1) : t + 1], Q[max(1, t - w + 1) : t + 1]
            for _ in range(ADAM_STEPS):
                count += 1
                g_x, g_y = mean_x(x, y, p, q), mean_y(x, y, p, q)
                m_x, m_y = 0.9 * m_x + 0.1 * g_x, 0.9 * m_y + 0.1 * g_y
                v_x, v_y = 0.999 * v_x + 0.001 * g_x * g_x, 0.999 * v_y + 0.001 * g_y * g_y
                c1, c2 = 1 - 0.9**count, 1 - 0.999**count
                x -= ADAM_ETA * m_x / c1 / (np.sqrt(v_x / c2) + 1e-8)
                y = min(WALL, max(-WALL, y + ADAM_ETA * m_y / c1 / (np.sqrt(v_y / c2) + 1e-8)))
        return count, x

    return {"soda": solve, "momentum": with_momentum, "adam": adam}[method]


def with_numpy() -> Solver:
    return looping(lambda *a: gx(*a).sum() / w, lambda *a: gy(*a).sum() / w)


def with_numba() -> Solver:
    from numba import njit

    def mean(slope: Slope) -> Slope:
        g = njit(slope, fastmath=True, inline="always")

        def over_window(x: float, y: float, p: Number, q: Number) -> float:
            total = 0.0
            for i in range(len(p)):
                total += g(x, y, p[i], q[i])
            return total / w

        return njit(over_window, fastmath=True, inline="always")

    solve = njit(looping(mean(gx), mean(gy)), fastmath=True)
    solve()
    return solve


def with_jax() -> Solver:
    padded = [xp.concatenate([xp.zeros(w), a[1:]]) for a in (P, Q, np.ones_like(P))]

    def play(carry: tuple[Number, ...], t: Number) -> tuple[tuple[Number, ...], Number]:
        p, q, live = (jax.lax.dynamic_slice(a, (t,), (w,)) for a in padded)

        def mean(g: Slope, x: Number, y: Number) -> Number:
            return (g(x, y, p, q) * live).sum() / w

        def ascend(x: Number, y: Number) -> Number:
            return xp.clip(y + ETA_Y * mean(gy, x, y), -WALL, WALL)

        def step(s: tuple[Number, ...]) -> tuple[Number, ...]:
            m = BETA * s[2] + s[3] if method == "momentum" else s[3]
            x = s[0] - ETA_X * m
            y = ascend(x, s[1])
            g = mean(gx, x, y)
            return x, y, m, g, (KAPPA / ETA_Y * (y - ascend(x, y))) ** 2 + g * g, s[5] + 1

        def adam_step(k: Number, s: tuple[Number, ...]) -> tuple[Number, ...]:
            x, y, m_x, m_y, v_x, v_y = s
            count = (t - 1) * ADAM_STEPS + k + 1.0
            g_x, g_y = mean(gx, x, y), mean(gy, x, y)
            m_x, m_y = 0.9 * m_x + 0.1 * g_x, 0.9 * m_y + 0.1 * g_y
            v_x, v_y = 0.999 * v_x + 0.001 * g_x * g_x, 0.999 * v_y + 0.001 * g_y * g_y
            c1, c2 = 1 - 0.9**count, 1 - 0.999**count
            y = xp.clip(y + ADAM_ETA * m_y / c1 / (xp.sqrt(v_y / c2) + 1e-8), -WALL, WALL)
            return x - ADAM_ETA * m_x / c1 / (xp.sqrt(v_x / c2) + 1e-8), y, m_x, m_y, v_x, v_y

        if method == "adam":
            return jax.lax.fori_loop(0, ADAM_STEPS, adam_step, carry), ADAM_STEPS
        s = jax.lax.while_loop(lambda s: (s[4] > THRESHOLD) & (s[5] < CAP), step, (*carry, mean(gx, *carry[:2]), xp.inf, 0))
        return s[:3], s[5]

    start = (X0, Y0) + (0.0,) * (4 if method == "adam" else 1)
    run = jax.jit(lambda: jax.lax.scan(play, start, xp.arange(1, ROUNDS + 1))).lower().compile()

    def solve() -> tuple[int, float]:
        (x, *_), counts = run()
        return int(np.asarray(counts).sum()), float(x)

    return solve


solver = {"numpy": with_numpy, "numba": with_numba, "jax": with_jax}[tool]()
begin = time.perf_counter()
count, last_x = solver()
print(f"{tool} {game} w={w} iterations={count} x={last_x:.9f} seconds={time.perf_counter() - begin:.6f}")
