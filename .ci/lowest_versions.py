"""Print pip constraints that hold each dependency at the lowest version that we allow."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
for requirement in project["dependencies"]:
    floor = re.match(r"([\w-]+)>=([\d.]+)", requirement)
    if not floor:
        sys.exit(f"pyproject.toml gives no lowest version in {requirement!r}")
    print(f"{floor[1]}=={floor[2]}")
