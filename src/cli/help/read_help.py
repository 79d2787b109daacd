"""Reads the command's --help, from which the man page and the completions are made."""
import os
import re
import subprocess
from typing import NamedTuple


class Flag(NamedTuple):
    name: str
    value: str
    help: str

    def choices(self) -> list[str]:
        """The values, if the help ends in "a, b or c"."""
        listed = re.sub(r" \(.*?\)", "", self.help).rpartition(": ")[2]
        return re.split(", | or ", listed) if re.fullmatch(r"(\w+, )*\w+ or \w+", listed) else []


class Command(NamedTuple):
    name: str
    summary: str
    files: str
    flags: list[Flag]
    examples: list[str]

    def takes_files(self) -> bool:
        return self.files != "NAME"

    def takes_a_config(self) -> bool:
        """Whether its first argument may name one. `import` reads other programs' files."""
        return self.name != "import"


class Help(NamedTuple):
    version: str
    purpose: str
    commands: list[Command]
    configs_heading: str
    configs: list[str]
    notes: list[str]
    exit_codes: list[tuple[str, str]]


def ask(*words: str) -> str:
    return subprocess.check_output(words, env={**os.environ, "LC_ALL": "C"}, text=True)


def find(pattern: str, text: str) -> str:
    found = re.search(pattern, text, re.MULTILINE)
    if not found:
        raise SystemExit(f"--help no longer matches {pattern}")
    return found[1]


def read_command(program: str, name: str, summary: str) -> Command:
    text = ask(program, name, "--help")
    flags = re.findall(r"^  --(\S+) (\S*) +(.*)", text, re.MULTILINE)
    return Command(
        name,
        summary,
        find(rf"^Usage: tntsolve {name} (.*) \[FLAGS\]", text),
        [Flag(*flag) for flag in flags],
        re.findall(r"^  (tntsolve .*)", text, re.MULTILINE),
    )


def read_help(program: str) -> Help:
    text = ask(program, "--help")
    commands = re.findall(r"  (\w+) +(.*)", find(r"^Commands:\n((?:  .*\n)+)", text))
    return Help(
        ask(program, "--version").split()[1],
        find(r"^tntsolve (.*)\.", text),
        [read_command(program, *command) for command in commands],
        find(r"^(Ready configs.*)", text),
        find(r"^Ready configs.*\n((?:  .*\n)+)", text).replace(",", "").split(),
        text.split("\n\n")[-1].splitlines()[:-1],
        re.findall(r"(\d) ([^,.]+)", find(r"^Exit codes: (.*)", text)),
    )
