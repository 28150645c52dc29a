#!/usr/bin/env python3
"""Installs only the manual into a temporary folder, and follows every link and anchor there.

usage: installed.py CMAKE BUILD_DIR
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True  # The import below must leave nothing in the source tree.
from examples import check_links  # noqa: E402


def main(arguments: list[str]) -> int:
    if len(arguments) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    cmake, build = arguments
    with tempfile.TemporaryDirectory() as stage:
        # Unlike --prefix, DESTDIR also redirects a folder that was configured as an absolute path.
        subprocess.run(
            [cmake, "--install", build, "--component", "manual"],
            env=os.environ | {"DESTDIR": stage},
            stdout=subprocess.DEVNULL,
            check=True,
        )
        pages = sorted(Path(stage).rglob("*.md"))
        problems = [
            f"{page.relative_to(stage)}:{problem.line}: {problem.message}"
            for page in pages
            for problem in check_links(page)
        ]
    if not any(page.name == "README.md" for page in pages):
        problems.append("the manual was not installed")
    print(*problems, f"pages: {len(pages)}, problems: {len(problems)}", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
