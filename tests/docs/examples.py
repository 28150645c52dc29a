#!/usr/bin/env python3
"""Runs the manual's examples, checks their output, and follows its links.

usage: examples.py PROJSIM [PAGE...]

Each page runs in a shell of its own, in a temporary git repository that has the scenarios, goldens
and examples. The programs are in its `build/`, and `projsim` is on the path too.

console    Each `$ ` line is run. It must print the lines below it, on standard output or error, and
           exit with 0 unless it ends in `# exits with N`. `...` stands for any lines, or for any
           part of one, such as a timing. Nothing else is masked. A backslash continues a command.
textproto  It must be valid, with no warning. If its first line is `# FILE`, it is saved as that; if
           `# Add to FILE`, it is appended.
text       A synopsis: each `projsim COMMAND` must have the options that it is shown with.
sh         It cannot run, and the line above says why: `<!-- not run: REASON -->`.
"""

import difflib
import functools
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = ("scenarios", "golden", "examples")
OTHER_PROGRAMS = ("examples/hello", "tests/faults/projsim_faulty")
EXCERPTS = ("c", "cmake", "js", "python")  # Parts of files, of which other tests build the whole.

FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.M | re.S)
END_OF_STEP = "\x1e"


@dataclass(frozen=True)
class Block:
    line: int
    language: str
    text: str
    is_excused: bool


@dataclass(frozen=True)
class Step:
    line: int
    command: str
    output: str = ""
    code: int = 0


@dataclass(frozen=True, order=True)
class Problem:
    line: int
    message: str


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def blocks_of(page: str) -> Iterator[Block]:
    for fence in FENCE.finditer(page):
        indent, language, text = fence.groups()
        yield Block(
            line_at(page, fence.start()),
            language,
            re.sub(f"(?m)^{indent}", "", text),
            re.search(r"<!-- not run: \S.* -->\n\Z", page[: fence.start()]) is not None,
        )


def console_steps(block: Block) -> Iterator[Step]:
    for typed in re.finditer(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block.text, re.M):
        command, output = typed.groups()
        code = re.search(r"# exits with (\d+)$", command)
        line = block.line + line_at(block.text, typed.start())
        yield Step(line, command, output, int(code[1]) if code else 0)


def scenario_step(block: Block) -> Step:
    named = re.match(r"# (Add to )?(\S+\.txtpb)\n", block.text)
    file = shlex.quote(named[2]) if named else "example.txtpb"
    write = f"printf %s {shlex.quote(block.text)} {'>>' if named and named[1] else '>'}{file}"
    return Step(block.line, f"{write} && projsim validate {file} >/dev/null")


def synopsis_steps(block: Block) -> Iterator[Step]:
    for command, rest in re.findall(r"^projsim (\w+)(.*(?:\n .*)*)", block.text, re.M):
        for option in re.findall(r"(?<![\w-])--?[a-z][a-z-]*", rest):
            yield Step(block.line, f"projsim {command} --help | grep -w -e {option} >/dev/null")


def steps_of(block: Block) -> list[Step]:
    """Empty for a block that it cannot check."""
    if block.language == "console" and block.text.startswith("$ "):
        return list(console_steps(block))
    if block.language == "textproto":
        return [scenario_step(block)]
    return list(synopsis_steps(block)) if block.language == "text" else []


def matches(expected: str, actual: str) -> bool:
    pattern = "".join(
        r"(?:.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in expected.splitlines()
    )
    return re.fullmatch(pattern, actual) is not None


def make_checkout(home: Path, program: Path) -> Path:
    checkout = home / "projsim"
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, checkout / folder)
    programs = {"projsim": program} | {name: program.parent / name for name in OTHER_PROGRAMS}
    for name, built in programs.items():
        (checkout / "build" / name).parent.mkdir(parents=True, exist_ok=True)
        (checkout / "build" / name).symlink_to(built)
    (home / ".gitconfig").write_text("[user]\nname = Reader\nemail = reader@example.invalid\n")
    return checkout


def run_steps(steps: list[Step], program: Path) -> Iterator[Problem]:
    script = f"set -o pipefail\ngit init -q && git add {' '.join(FOLDERS)} || exit\n"
    script += "git commit -qm 'The examples' || exit\n"
    script += "".join(
        f"{step.command}\nprintf '{END_OF_STEP}%d{END_OF_STEP}' $?\n" for step in steps
    )
    with tempfile.TemporaryDirectory() as home:
        checkout = make_checkout(Path(home), program)
        # A clean environment, so that the CI that runs this cannot shard or colour the examples.
        path = f"{checkout / 'build'}{os.pathsep}{os.environ['PATH']}"
        *results, rest = subprocess.run(
            ["bash", "-c", script],
            cwd=checkout,
            env={"HOME": home, "PATH": path, "LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=600,
        ).stdout.split(END_OF_STEP)

    for step, output, code in zip(steps, results[::2], results[1::2]):
        if int(code) != step.code:
            yield Problem(step.line, f"exit code {code}, not {step.code}: {step.command}\n{output}")
        elif not matches(step.output, output):
            lines = difflib.unified_diff(
                step.output.splitlines(), output.splitlines(), "manual", "actual", lineterm=""
            )
            yield Problem(step.line, "\n".join(["the output differs", *lines]))
    if len(results) < 2 * len(steps):
        yield Problem(steps[len(results) // 2].line, f"the shell stopped here\n{rest}")


def check_examples(page: str, program: Path) -> Iterator[Problem]:
    steps: list[Step] = []
    for block in blocks_of(page):
        if not block.is_excused and block.language not in EXCERPTS:
            steps += (found := steps_of(block))
            if not found:
                yield Problem(block.line, "make this block run, or add <!-- not run: REASON -->")
    if steps:
        yield from run_steps(steps, program)


def prose_of(file: Path) -> str:
    """With blank lines in place of its blocks."""
    return FENCE.sub(lambda fence: "\n" * fence[0].count("\n"), file.read_text(encoding="utf-8"))


@functools.cache
def anchors_in(file: Path) -> set[str]:
    """As GitHub makes them."""
    anchors: set[str] = set()
    for heading in re.findall(r"^#+ (.*)", prose_of(file), re.M):
        stem = anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        repeats = 0
        while anchor in anchors:
            repeats += 1
            anchor = f"{stem}-{repeats}"
        anchors.add(anchor)
    return anchors


def check_links(file: Path) -> Iterator[Problem]:
    prose = prose_of(file)
    for link in re.finditer(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", prose):
        path, anchor = link.groups()
        target = file.parent / path if path else file
        if not target.exists():
            yield Problem(line_at(prose, link.start()), f"there is no {path}")
        elif anchor and not (target.is_file() and anchor in anchors_in(target)):
            yield Problem(line_at(prose, link.start()), f"{target.name} has no #{anchor}")


def main(arguments: list[str]) -> int:
    if not arguments or not os.access(arguments[0], os.X_OK):
        print(__doc__, file=sys.stderr)
        return 2
    program, *pages = (Path(argument).resolve() for argument in arguments)
    pages = pages or [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
    failures = 0
    for page in pages:
        text = page.read_text(encoding="utf-8")
        for problem in sorted([*check_examples(text, program), *check_links(page)]):
            print(f"{os.path.relpath(page)}:{problem.line}: {problem.message}")
            failures += 1
    print(f"pages: {len(pages)}, problems: {failures}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
