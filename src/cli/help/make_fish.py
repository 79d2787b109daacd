"""Prints fish's completion for the command named."""
import sys
from collections.abc import Iterator
from shlex import join

from read_help import Flag, Help, read_help


def offer(flag: Flag) -> list[str]:
    if flag.value == "FILE":
        return ["-r", "-F"]
    return ["-x", "-a", " ".join(flag.choices())] if flag.value else []


def rules(told: Help) -> Iterator[list[str]]:
    first = ["-n", "__fish_use_subcommand"]
    yield ["-l", "help"]
    yield [*first, "-l", "version"]
    for command in told.commands:
        yield [*first, "-f", "-a", command.name, "-d", command.summary]
        # Not __fish_seen_subcommand_from: tune is a config's name too.
        within = ["-n", f"contains -- {command.name} (commandline -opc)[2]"]
        if command.takes_a_config():
            yield [*within, "-a", " ".join(told.configs)]
        if not command.takes_files():
            yield [*within, "-f"]
        for flag in command.flags:
            yield [*within, "-l", flag.name, "-d", flag.help, *offer(flag)]


if __name__ == "__main__":
    for rule in rules(read_help(sys.argv[1])):
        print("complete -c tntsolve", join(rule))
