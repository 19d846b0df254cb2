"""Run the tutorial in docs/notebook.md, and then its tournament at the larger size that the page also reports."""

import re
from pathlib import Path
from typing import Any

from hockey import lab

PAGE = Path(__file__).parent.parent / "docs" / "notebook.md"
RUNS, ATTACKS = 60, 30


def main() -> None:
    names: dict[str, Any] = {"__name__": "__main__"}
    for cell in re.findall(
        r"^```python\n(.*?)^```", PAGE.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    ):
        exec(cell, names)
    attacker = names["result"][0]["attacker"]
    print(lab.tournament({"paper": "fuzzy", "mine": names["mine"]}, attacker, runs=RUNS, attacks=ATTACKS))


if __name__ == "__main__":
    main()
