"""Prints the man page of the command named. $DATA_FOLDER is where its files are installed."""
import os
import sys
import time
from collections.abc import Iterator

from read_help import Command, Help, read_help


def roff(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-").replace("~", "\\(ti")


def section(command: Command) -> Iterator[str]:
    yield f'.SS "{command.name} {command.files}"'
    yield roff(f"{command.summary[0].upper()}{command.summary[1:]}.")
    for flag in command.flags:
        value = f" \\fI{flag.value}\\fR" if flag.value else ""
        yield f".TP\n\\fB{roff('--' + flag.name)}\\fR{value}\n{roff(flag.help)}"
    for example in command.examples:
        yield f".IP $ 2\n\\fB{roff(example)}\\fR"


def page(told: Help, data_folder: str) -> Iterator[str]:
    built = time.gmtime(float(os.environ.get("SOURCE_DATE_EPOCH", time.time())))
    yield f'.TH TNTSOLVE 1 {time.strftime("%Y-%m-%d", built)} "tntsolve {told.version}"'
    yield ".nh\n.ad l"
    yield f".SH NAME\ntntsolve \\- {told.purpose}"
    yield ".SH SYNOPSIS"
    for command in told.commands:
        yield f"\\fBtntsolve {command.name}\\fR {command.files} [FLAGS]\n.br"
    yield ".SH DESCRIPTION"
    yield from map(roff, told.notes)
    yield f"Flags override the file.\n.PP\n{roff(told.configs_heading)}"
    yield roff(", ".join(told.configs) + ".")
    yield ".SH COMMANDS"
    for command in told.commands:
        yield from section(command)
    yield '.SH "EXIT STATUS"'
    for code, meaning in told.exit_codes:
        yield f".TP\n.B {code}\n{roff(meaning)}"
    yield '.SH ENVIRONMENT\n.TP\n.BR LANGUAGE ", " LC_ALL ", " LC_MESSAGES ", " LANG'
    yield "choose between English, Japanese and Chinese"
    yield f".SH FILES\n.TP\n.I {roff(data_folder)}"
    yield "holds configs/, the examples/ named above, and spec.schema.json, the schema of a spec"


if __name__ == "__main__":
    print(*page(read_help(sys.argv[1]), os.environ["DATA_FOLDER"]), sep="\n")
