"""Installs the project, and builds the example against what was installed."""
import json
import os
import re
import subprocess

import pytest
from harness import BUILD, ROOT, run
from promises import flags_by_command


def shell(command, **environment):
    done = subprocess.run(
        command, shell=True, capture_output=True, text=True, env={**os.environ, **environment}
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    stage = tmp_path_factory.mktemp("stage")
    shell('meson install --no-rebuild -C "$B" --destdir "$S"', B=str(BUILD), S=str(stage))
    return stage


def build_option(name):
    options = json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())
    return next(option["value"] for option in options if option["name"] == name)


@pytest.mark.parametrize("static", [False, True])
def test_the_example_builds_through_pkg_config(stage, static):
    description = next(stage.rglob("tntsolve.pc"))
    flags = shell(
        f'pkg-config --define-variable=prefix="$P" --cflags --libs {"--static" * static} tntsolve',
        P=f"{stage}{build_option('prefix')}",
        PKG_CONFIG_PATH=str(description.parent),
    ).strip()
    if static:
        flags = flags.replace("-ltntsolve", "-l:libtntsolve.a")
    if build_option("b_sanitize") != "none":
        flags += f" -fsanitize={build_option('b_sanitize')}"
    lines = shell(
        f'cc -std=c11 -Wall -Werror "$R/examples/aim.c" {flags} -o "$S/aim" && "$S/aim"',
        R=str(ROOT),
        S=str(stage),
        LD_LIBRARY_PATH="" if static else str(description.parent.parent),
    ).splitlines()
    assert lines[0].startswith("300, 64, 120: 11 charges") and lines[2].endswith("this needs 86")


def test_the_shared_library_exports_the_header_and_nothing_else(stage):
    symbols = shell('nm -D --defined-only "$L"', L=str(next(stage.rglob("libtntsolve.so"))))
    header = "".join(path.read_text() for path in stage.rglob("*.h"))
    declared = set(re.findall(r"^TNT_API [^(]*?(\w+)\(", header, re.MULTILINE))
    assert set(re.findall(r" T (\w+)", symbols)) == declared


def test_the_files_that_help_names_are_installed(stage):
    data = next(stage.rglob("spec.schema.json")).parent
    told = "".join(run(command, "--help").out for command in flags_by_command())
    named = set(re.findall(r" ((?:configs|examples)/[a-z]\S+)", told))
    assert {"configs/aim.json", "examples/shots.csv"} <= named
    for name in named:
        assert (data / name).read_bytes() == (ROOT / name).read_bytes()
