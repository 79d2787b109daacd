"""Prints zsh's completion for the command named."""
import re
import sys
from collections.abc import Iterator
from shlex import quote

from read_help import Command, Flag, Help, read_help


def option(flag: Flag) -> str:
    described = re.sub(r"[][:\\]", r"\\\g<0>", flag.help)
    if not flag.value:
        return f"--{flag.name}[{described}]"
    offer = f"({' '.join(flag.choices())})" if flag.choices() else " "
    return f"--{flag.name}=[{described}]:{flag.value}:{'_files' if flag.value == 'FILE' else offer}"


def arguments(command: Command) -> Iterator[str]:
    yield from map(option, command.flags)
    offers = ["compadd -a configs"] * command.takes_a_config() + ["_files"] * command.takes_files()
    yield f"1:file:{{{'; '.join(offers)}}}"
    yield "*:file:_files"


def script(told: Help) -> Iterator[str]:
    yield f"#compdef tntsolve\nlocal -a configs=({' '.join(told.configs)}) subcommands=("
    for command in told.commands:
        yield "    " + quote(f"{command.name}:{command.summary}")
    yield ")\nif ((CURRENT == 2)); then\n    _describe command subcommands\n    return\nfi"
    yield "shift words\n((CURRENT--))\ncase $words[1] in"
    for command in told.commands:
        listed = " \\\n    ".join(map(quote, arguments(command)))
        yield f"{command.name}) _arguments --help \\\n    {listed} ;;"
    yield "esac"


if __name__ == "__main__":
    print(*script(read_help(sys.argv[1])), sep="\n")
