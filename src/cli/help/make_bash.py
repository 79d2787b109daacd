"""Prints bash's completion for the command named."""
import sys
from collections.abc import Iterator

from read_help import Help, read_help

# Bash splits --flag=value at the sign.
START = """\
    local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]} words= files=
    [[ $word != = ]] || word=
    [[ $flag != = ]] || flag=${COMP_WORDS[COMP_CWORD - 2]}
    ((COMP_CWORD > 1)) || flag=help
    case $flag in"""

END = """\
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    if [[ $files ]] && ((${#COMPREPLY[@]})); then
        compopt -o filenames
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
    elif [[ $files ]]; then
        compopt -o default
    fi
}
complete -F _tntsolve tntsolve"""


def script(told: Help) -> Iterator[str]:
    yield f"_tntsolve() {{\n    local configs='{' '.join(told.configs)}'"
    yield START
    names = " ".join(command.name for command in told.commands)
    yield f"    help) words='{names} --help --version' ;;\n    -o) files=yes ;;"
    for flag in sorted({flag for command in told.commands for flag in command.flags if flag.value}):
        offer = "files=yes" if flag.value == "FILE" else f"words='{' '.join(flag.choices())}'"
        yield f"    --{flag.name}) {offer} ;;"
    yield "    *) case ${COMP_WORDS[1]}:$word in"
    for command in told.commands:
        flags = " ".join(f"--{flag.name}" for flag in command.flags)
        configs = "$configs" if command.takes_a_config() else ""
        files = "yes" if command.takes_files() else ""
        yield f"        {command.name}:-*) words='{flags} --help' ;;"
        yield f"        {command.name}:*) words={configs} files={files} ;;"
    yield "        esac ;;"
    yield END


if __name__ == "__main__":
    print(*script(read_help(sys.argv[1])), sep="\n")
