"""Times each command of `lab` on a small table and a large one, and prints a Markdown table."""

import statistics
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd

from run import HERE, TARGET, execute

FOLDER = TARGET / "bench" / "commands"
LAB = TARGET / "release" / "lab"
SMALL = 300
PERCEPTRON = "--model perceptron --epochs 1 --scale"
# Each command, and the rows of its large table. Those after a `train` use its model.
COMMANDS = [
    ("train DATA --model svm --scale --out MODEL", 20_000),
    ("predict MODEL DATA", 20_000),
    ("plot MODEL DATA --out plot.svg", 20_000),
    ("plot MODEL DATA --kind importance --out plot.svg", 20_000),
    ("plot MODEL DATA --kind confusion --out plot.svg", 20_000),
    ("train DATA --model mlp --scale", 20_000),
    ("compare DATA", 20_000),
    ("tune DATA", 20_000),
    (f"train DATA {PERCEPTRON} --out MODEL", 1_000_000),
    ("predict MODEL DATA", 1_000_000),
    ("predict MODEL DATA --out table.csv", 1_000_000),
]
# The work of the last `train`, in one process as it is.
PEER = """
import sys, pandas
from sklearn import linear_model, preprocessing
x = pandas.read_csv(sys.argv[1], index_col="id")
y = x.pop("churn")
x = preprocessing.scale(pandas.get_dummies(x, dtype=float))
linear_model.Perceptron(max_iter=1, tol=None, shuffle=False).fit(x, y).score(x, y)
"""


def customers(rows: int) -> Path:
    """A table of ten numbers and two categories, whose label is noisy and not linear in them."""
    path = FOLDER / f"{rows}.csv"
    if not path.exists():
        rng = np.random.default_rng(1)
        table = pd.DataFrame(rng.normal(size=(rows, 6)).round(4), columns=list("abcdef"))
        table["age"] = rng.integers(18, 90, rows)
        table["income"] = rng.lognormal(10.5, 0.5, rows).round(2)
        table["tenure"] = rng.exponential(30, rows).round(1)
        table["usage"] = rng.random(rows).round(3)
        table["region"] = rng.choice(["north", "south", "east", "west", "central"], rows)
        table["plan"] = rng.choice(["basic", "plus", "pro"], rows)
        risk = 16 * (table.usage - 0.5) ** 2 - table.tenure / 25 + table.a * table.b
        risk += (table.plan == "basic") + rng.normal(-0.6, 0.7, rows)
        table["churn"] = np.where(risk > 0, "yes", "no")
        table.to_csv(path, index_label="id")
    return path


def seconds(*command: object) -> str:
    """The median of three runs, or one run if that takes over ten seconds."""
    times: list[float] = []
    while len(times) < 3 and sum(times[:1]) < 10:
        (FOLDER / "table.csv").unlink(missing_ok=True)
        times.append(execute(*command)[1])
    rounded = float(f"{statistics.median(times):.2g}")
    return f"{rounded:g}"


def lab(command: str, rows: int) -> str:
    files = {"DATA": customers(rows), "MODEL": FOLDER / f"{rows}.json"}
    files |= {name: FOLDER / name for name in ("plot.svg", "table.csv")}
    return seconds(LAB, *(files.get(word, word) for word in command.split()))


def main() -> None:
    subprocess.run(["cargo", "build", "--release", "-p", "lab"], cwd=HERE, check=True)
    FOLDER.mkdir(parents=True, exist_ok=True)
    print(f"| Command | {SMALL} rows, s | Rows | Those, s |\n|---|--:|--:|--:|")
    for command, rows in COMMANDS:
        print(f"| `{command}` | {lab(command, SMALL)} | {rows:,} | {lab(command, rows)} |")
    small, large = (seconds(sys.executable, "-c", PEER, customers(n)) for n in (SMALL, 1_000_000))
    print(f"| pandas and scikit-learn, as that `train` | {small} | 1,000,000 | {large} |")


if __name__ == "__main__":
    main()
