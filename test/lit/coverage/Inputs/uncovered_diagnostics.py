"""Lists the diagnostics of a source tree that lack a test or an entry in the docs."""

import re
import sys
from pathlib import Path

ROW = re.compile(r'^FF_DIAGNOSTIC\(\w+,\s*"([^"]+)"', re.MULTILINE)
DIRECTIVE = re.compile(r"^\W*([A-Z][A-Z0-9_-]*)(?:\{LITERAL\})?:(.*)", re.MULTILINE)


def expectations(lit_folder):
    """What FileCheck is told to find. A test that only forbids a code does not cover it."""
    for test in lit_folder.rglob("*"):
        is_test = test.suffix in (".test", ".ff") and test.is_file()
        if is_test and not {"Inputs", "coverage"} & set(test.relative_to(lit_folder).parts):
            for prefix, pattern in DIRECTIVE.findall(test.read_text(errors="replace")):
                if prefix not in ("RUN", "COM") and not prefix.endswith("-NOT"):
                    yield pattern


def gaps(root):
    codes = ROW.findall((root / "compiler/frontend/source/Diagnostics.def").read_text())
    expected = "\n".join(expectations(root / "test/lit"))
    docs = (root / "docs/diagnostics.md").read_text()
    if not codes:
        yield "Diagnostics.def has no rows"
    for code in codes:
        if f"[{code}]" not in expected:
            yield f"no lit test expects [{code}]"
        if f"`{code}`" not in docs:
            yield f"docs/diagnostics.md does not list `{code}`"


if __name__ == "__main__":
    sys.exit("\n".join(gaps(Path(sys.argv[1]))) or None)
