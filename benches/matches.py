#!/usr/bin/env python3
"""Checks the statistics of `arcade match`, by playing many matches whose truth is known.

    benches/matches.py coverage ARCADE [MATCHES]   how often a 95% interval holds the truth
    benches/matches.py sprt ARCADE [MATCHES]       how often --sprt gives the wrong verdict
"""

import json
import statistics
import subprocess
import sys
from typing import Any

SEEDS = 100
# The truth is the result of one long match, on seeds that no short one plays.
TRUTH_SEEDS = 20_000
TRUTH_FROM = 500_000_000

UR = "ur --pieces 2 --players"
SHORT_GAME = "benches/three-cards.toml"
DESIGNS = {
    "two players": f"{UR} normal,easy",
    "a round robin of five": f"{UR} normal,easy,normal,easy,normal",
    "a table of six": f"{SHORT_GAME} --players normal,easy,easy,easy,easy,easy",
}

Report = dict[str, Any]


def match(arcade: str, arguments: str) -> Report:
    command = [arcade, "match", *arguments.split(), "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def held(reports: list[Report], field: str, truth: list[float]) -> str:
    pairs = [pair for report in reports for pair in zip(report[field], truth)]
    return f"{sum(low <= true <= high for (low, high), true in pairs) / len(pairs):.1%}"


def coverage(arcade: str, matches: int) -> None:
    for name, design in DESIGNS.items():
        for swap in ["", "--swap"]:
            long = match(arcade, f"{design} {swap} --games {TRUTH_SEEDS} --seed {TRUTH_FROM}")
            shares = [wins / played for wins, played in zip(long["wins"], long["played"])]
            seeds = range(0, matches * SEEDS, SEEDS)
            short = [match(arcade, f"{design} {swap} --games {SEEDS} --seed {n}") for n in seeds]
            print(
                f"{name} {swap}: shares {held(short, 'intervals', shares)},",
                f"Elo {held(short, 'elo_intervals', long['elo'])}",
                flush=True,
            )


def sprt(arcade: str, matches: int) -> None:
    """A mistake is likeliest where the true lead is at either bound, so each is put there."""
    design = DESIGNS["two players"]
    long = match(arcade, f"{design} --swap --games {TRUTH_SEEDS} --seed {TRUTH_FROM}")
    lead = long["elo_difference"]
    for low, high, wrong in [(lead, lead + 40, "better"), (lead - 40, lead, "not-better")]:
        seeds = range(0, matches * 100_000, 100_000)
        runs = [match(arcade, f"{design} --sprt {low},{high} --seed {n}") for n in seeds]
        share = sum(run["verdict"] == wrong for run in runs) / matches
        games = statistics.median(run["games"] for run in runs)
        print(f"lead {lead}, --sprt {low:.1f},{high:.1f}: {wrong} {share:.1%}; {games:.0f} games")


if __name__ == "__main__":
    checks = {"coverage": coverage, "sprt": sprt}
    if len(sys.argv) < 3 or sys.argv[1] not in checks:
        sys.exit(__doc__)
    checks[sys.argv[1]](sys.argv[2], int(sys.argv[3]) if len(sys.argv) > 3 else 200)
