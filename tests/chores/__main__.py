"""Runs chores in real programs, and prints a Markdown table of what each chore took."""

import argparse
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from attempt import Attempt, Cost, Failure
from chore import Chore, chore_names


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/chores", description=__doc__)
    parser.add_argument("chores", nargs="*", metavar="CHORE",
                        help="a folder of examples/chores, or the start of such names (all)")
    parser.add_argument("--repeat", type=int, default=1, metavar="N", help="runs of each chore (1)")
    parser.add_argument("--program", type=Path, default=Path("build/linux/deskhand"))
    parser.add_argument("--keep", action="store_true", help="keep the folders of passed runs too")
    parser.add_argument("--packages", action="store_true",
                        help="only print the Debian packages that the chores need")
    options = parser.parse_args()
    if options.repeat < 1:
        parser.error("--repeat must be at least 1")
    for start in options.chores:
        if not any(name.startswith(start) for name in chore_names()):
            parser.error(f"there is no chore {start!r}; the chores are {', '.join(chore_names())}")
    return options


def run_once(chore: Chore, options: argparse.Namespace) -> Cost | None:
    """Returns None after a failure, whose folder stays for a look."""
    folder = Path(tempfile.mkdtemp(prefix="chore-"))
    try:
        cost = Attempt(chore, options.program.resolve(), folder).run()
    except Failure as failure:
        print(f"{chore.name} FAILED in {folder}: {failure}", file=sys.stderr)
        return None
    print(f"{chore.name} passed" + (f" in {folder}" if options.keep else ""), file=sys.stderr)
    if not options.keep:
        shutil.rmtree(folder, ignore_errors=True)
    return cost


def table_row(chore: Chore, costs: list[Cost], runs: int) -> str:
    figures = [""] * 4
    if costs:
        figures = [f"{costs[0].commands}",
                   f"{max(cost.output_bytes for cost in costs):,}",
                   f"{max(cost.real_input for cost in costs)}",
                   f"{statistics.median(cost.seconds for cost in costs):.1f}"]
    return f"| `{chore.name}` | {len(costs)} of {runs} | {' | '.join(figures)} |"


def main() -> int:
    options = parse_options()
    chores = [Chore(name) for name in chore_names()
              if name.startswith(tuple(options.chores or [""]))]
    if options.packages:
        print(*sorted({package for chore in chores for package in chore.packages()}))
        return 0
    rows = ["| Chore | Passed | Commands | Bytes of output | Real input | Seconds |",
            "|---|---|---|---|---|---|"]
    has_failed = False
    for chore in chores:
        costs = [cost for _ in range(options.repeat) if (cost := run_once(chore, options))]
        has_failed |= len(costs) < options.repeat
        rows.append(table_row(chore, costs, options.repeat))
    print(*rows, sep="\n")
    return int(has_failed)


sys.exit(main())
