"""The man page and bash's completion. scripts/checks/shells tries zsh's and fish's."""
import os
import re
import shutil
import subprocess

import pytest
from harness import BUILD, ROOT, run
from promises import flags_by_command

HELP = BUILD / "src" / "cli" / "help"
CONFIGS = {file.stem for file in (ROOT / "configs").glob("*.json")}


@pytest.mark.skipif(not shutil.which("groff"), reason="man is not installed")
def test_the_man_page_has_everything_and_no_warnings():
    done = subprocess.run(
        ["man", "--warnings=w", "--local-file", HELP / "tntsolve.1"],
        env={**os.environ, "MANWIDTH": "80"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    parts = dict(re.findall(r"^   ([a-z]+) .*\n((?:\n|    .*\n)+)", done.stdout, re.MULTILINE))
    shown = {name: re.findall(r"^ {7}(--\S+)", part, re.MULTILINE) for name, part in parts.items()}
    assert shown == flags_by_command()
    assert CONFIGS <= set(re.findall(r"[\w-]+", done.stdout))
    assert re.search(r"2 +bad usage or input", done.stdout)


def offers(*words, cwd=None):
    """compopt works only at a prompt, so a stand-in says when bash would offer its own files."""
    script = """source "$0"; COMP_WORDS=(tntsolve "$@"); COMP_CWORD=$#
        compopt() { [[ $2 != default ]] || echo FILES; }
        "$(complete -p tntsolve | cut -d' ' -f3)"; printf '%s\\n' "${COMPREPLY[@]}" """
    out = subprocess.check_output(["bash", "-c", script, HELP / "tntsolve", *words], cwd=cwd)
    return set(out.decode().splitlines()) - {""}


def test_bash_completes_commands_and_their_own_flags():
    assert offers("s") == offers("help", "s") == {"solve", "simulate"}
    assert offers("") == {*flags_by_command(), "--help", "--version"}
    assert offers("solve", "--ta") == {"--target"}
    for command, flags in flags_by_command().items():
        assert offers(command, "--") == {*flags, "--help"}


def test_bash_completes_configs_and_files(tmp_path):
    (tmp_path / "pearl of mine.json").touch()
    assert offers("solve", "pe", cwd=tmp_path) == {"pearl-cannon", "pearl of mine.json"}
    assert offers("config", "", cwd=tmp_path) == CONFIGS
    assert offers("solve", "my") == offers("import", "pe") == {"FILES"}
    assert offers("solve", "--save", "pe") == offers("table", "-o", "pe") == {"FILES"}
    assert offers("solve", "--target", "") == set()


def test_bash_completes_values_that_the_command_takes():
    assert (
        offers("export", "--as", "sc") == offers("export", "--as", "=", "sc") == {"scene", "schem"}
    )
    assert offers("build", "--blocks", "=") == {"common", "all"}
    aims = offers("solve", "--minimize", "")
    assert aims == {"charges", "miss", "ticks", "changes", "apex", "sensitivity"}
    for aim in aims:
        run("solve", "tune", "--minimize", aim)
