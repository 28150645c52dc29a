"""Finds every place in the function bodies of sim/ where a fault can go, with libclang.

Clang 14 does not tell an operator's kind, so that is read from the text between its operands.
"""

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from clang.cindex import CursorKind, Diagnostic, Index  # type: ignore[import]

from .faults import Fault

Cursor = Any
Span = tuple[int, int]

FUNCTIONS = {CursorKind.FUNCTION_DECL, CursorKind.FUNCTION_TEMPLATE, CursorKind.CXX_METHOD,
             CursorKind.CONSTRUCTOR, CursorKind.DESTRUCTOR, CursorKind.CONVERSION_FUNCTION}
OPERATIONS = {CursorKind.BINARY_OPERATOR, CursorKind.COMPOUND_ASSIGNMENT_OPERATOR,
              CursorKind.CALL_EXPR}
CONSTANTS = {CursorKind.STATIC_ASSERT, CursorKind.TYPE_ALIAS_DECL, CursorKind.CXX_UNARY_EXPR}
ORDERS = {b"<", b"<=", b">", b">="}

# Between two fixed-point numbers, `<` and `<=` differ only by a coincidence of 32 or 62 bits.
COUNTED = re.compile(r"(const )?((un)?signed|int|long|short|char|projsim::Tick$)|.*(\*|iterator)")
NOT_A_NUMBER = re.compile(r"\*|\[|iterator|basic_string")
# What the compiler works out for itself. Formatted code has no space before a template's `<`.
CONSTANT_OPENING = re.compile(rb"(?<=\w)(?<!operator)<|(?:if constexpr |decltype)\(")
CONSTANT_STATEMENT = re.compile(rb"\bcase \w+:|^ +(static )?constexpr [^(=\n]*[={][^;]*;", re.M)


def span_of(cursor: Cursor) -> Span:
    extent = cursor.extent
    return extent.start.offset, extent.end.offset


def type_of(cursor: Cursor) -> str:
    return str(cursor.type.get_canonical().spelling)


def constant_spans(text: bytes) -> Iterator[Span]:
    code = re.sub(rb'//.*|"(\\.|[^"\n])*"', lambda found: b" " * len(found[0]), text)
    for opening in CONSTANT_OPENING.finditer(code):
        brackets = rb"(?<=\w)<|(?<![ -])>" if opening[0] == b"<" else rb"[()]"
        depth = 1
        for bracket in re.compile(brackets).finditer(code, opening.end()):
            depth += 1 if bracket[0] in b"<(" else -1
            if depth == 0:
                yield opening.start(), bracket.end()
                break
    for constant in CONSTANT_STATEMENT.finditer(code):
        yield constant.span()


class SourceFile:
    def __init__(self, root: Path, path: str) -> None:
        self.path = path
        self.text = (root / path).read_bytes()
        self.constants = list(constant_spans(self.text))
        self.faults: set[Fault] = set()

    def search(self, cursor: Cursor) -> None:
        if cursor.kind in CONSTANTS:
            return
        children = list(cursor.get_children())
        if cursor.kind == CursorKind.INTEGER_LITERAL:
            start, end = span_of(cursor)
            if self.text[start:end][:1].isdigit():
                self.add("add_one", (start, end))
        elif cursor.kind in OPERATIONS and len(children) in (2, 3):
            left, *_, right = sorted(children, key=span_of)
            self.search_operation(left, right)
            if "_ordering" in type_of(left):
                children = [left]  # Only a literal 0 may be compared with it.
        for child in children:
            self.search(child)

    def search_operation(self, left: Cursor, right: Cursor) -> None:
        first, second = span_of(left), span_of(right)
        between = self.text[first[1]:second[0]]
        operator = re.sub(rb"//.*", b"", between).strip()
        at = first[1] + between.find(operator)
        sign = at, at + len(operator)
        if not between[:1].isspace():
            return
        if operator in (*ORDERS, b"==", b"!="):
            self.add("flip", (first[0], second[1]), sign)
        if operator in ORDERS and COUNTED.match(type_of(left)):
            self.add("move_edge", first, sign)
        if operator in (b"&&", b"||"):
            for operand in first, second:
                self.add("drop_and" if operator == b"&&" else "drop_or", operand)
        if operator in (b"+", b"-", b"+=", b"-="):
            for term in [right] if operator.endswith(b"=") else [left, right]:
                if not NOT_A_NUMBER.search(type_of(term)):
                    self.add("drop_term", span_of(term))

    def add(self, kind: str, span: Span, shown: Span | None = None) -> None:
        if any(start <= span[0] < end for start, end in self.constants):
            return
        start, end = shown or span
        text = self.text
        before = text[text.rfind(b"\n", 0, start) + 1:start].decode()
        after = text[end:text.find(b"\n", end)].decode()
        quote = " ".join(f"{before}«{text[start:end].decode()}»{after}".split())
        self.faults.add(Fault(self.path, text.count(b"\n", 0, start) + 1, kind, *span, quote))

    def named_apart(self) -> Iterator[Fault]:
        seen: Counter[str] = Counter()
        for fault in sorted(self.faults, key=lambda f: (f.start, f.end, f.kind)):
            seen[fault.name] += 1
            count = seen[fault.name]
            yield replace(fault, quote=f"{fault.quote} #{count}") if count > 1 else fault


def bodies_in(cursor: Cursor) -> Iterator[Cursor]:
    for child in cursor.get_children():
        if child.kind == CursorKind.COMPOUND_STMT and cursor.kind in FUNCTIONS:
            yield child
        elif child.kind.is_declaration() or child.kind == CursorKind.FRIEND_DECL:
            yield from bodies_in(child)


def find_faults(root: Path, unit: Path, flags: list[str]) -> list[Fault]:
    """Return all that could be planted. `unit` includes the whole of sim/."""
    parsed = Index.create().parse(str(unit), flags)
    for diagnostic in parsed.diagnostics:
        if diagnostic.severity >= Diagnostic.Error:
            raise SystemExit(str(diagnostic))
    files: dict[str, SourceFile] = {}
    for top in parsed.cursor.get_children():
        path = os.path.relpath(top.location.file.name, root) if top.location.file else ""
        if path.startswith("sim/"):
            if path not in files:
                files[path] = SourceFile(root, path)
            for body in bodies_in(top):
                files[path].search(body)
    return [fault for path in sorted(files) for fault in files[path].named_apart()]
