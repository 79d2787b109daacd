"""Runs the commands that the docs and --help show."""
import os
import re
import shutil
import subprocess

import pytest
from harness import PROGRAM, ROOT, run

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture
def shell(tmp_path):
    for folder in ("configs", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    path = os.path.dirname(PROGRAM) + os.pathsep + os.environ["PATH"]

    def run_line(line):
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", line.replace("scripts/run", "tntsolve")],
            cwd=tmp_path,
            env={**os.environ, "PATH": path, "HOME": str(tmp_path)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode in (0, 1), f"{line}\n{done.stdout}"
        # Whether a search shows its progress depends on the machine's speed.
        return re.sub(r"^\[[# ]{20}\] .*\n", "", done.stdout, flags=re.MULTILINE)

    return run_line


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if "```console" in p.read_text()],
    ids=lambda p: str(p.relative_to(ROOT)),
)
def test_a_pages_commands_print_what_it_shows(page, shell):
    """In the output shown, a line of "..." stands for any lines."""
    if page.match("README.*.md") and not shutil.which("msgfmt"):
        pytest.skip("gettext is not installed")
    for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL):
        for session in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            line, _, shown = session.replace("\\\n", "").partition("\n")
            pieces = re.split(r"^ *\.\.\.\n", shown, flags=re.MULTILINE)
            printed = shell(line)
            assert re.fullmatch(".*".join(map(re.escape, pieces)), printed, re.DOTALL), printed


@pytest.mark.heavy
def test_the_examples_in_help_run(shell):
    commands = re.findall(r"^  (\w+)  ", run("--help").out, re.MULTILINE)
    examples = [
        example
        for command in commands
        for example in re.findall(r"^  (tntsolve .*)", run(command, "--help").out, re.MULTILINE)
    ]
    assert len(examples) >= len(commands) >= 2
    for example in examples:
        assert not re.search("No hit|misses the target", shell(example)), example
