"""What users may rely on, as lines of text. tests/stored/*.txt holds those already promised.

Run as a program, this adds the new ones there. It never takes one away."""
import csv
import functools
import json
import re
import subprocess
import tempfile
from pathlib import Path

from harness import BUILD, ROOT, run

STORED = ROOT / "tests" / "stored"

# Callers allocate these, or step through arrays of them, so they cannot even grow at their end.
FIXED_STRUCTS = ["tnt_message", "tnt_state", "tnt_target"]

# Between them, these write every key. Files are in tests/stored.
JOBS = [
    "solve spec.json --json --sensitivity",
    "solve --target 2650,0,0 --max-charges 64 --json",
    "solve --target 300,0,0 --ticks 91 --json",
    "solve pearl-cannon --json",
    "solve targets.csv --json",
    "build --site 0,64,0 --target 300,64,120 --top 1 --json",
    "tune tune --json",
    "tune built.json --target 303,64,120 --vary count,ticks,mount --top 1 --json",
    "simulate saved.json --json",
    "replay built.json --shots 10 --json",
    "replay scene.json --json",
    "reach --height 0 --max-charges 8 --json",
    "calibrate uncalibrated.json shots.csv --json",
    "batch spec.json targets.jsonl --json",
    "optimize one-for-all targets.csv --evaluations 5 --json",
    "table mount --ticks 61 --max-charges 2 --json",
    "table mount --ticks 61 --max-charges 2 --csv",
    *(
        f"batch {cannon} targets.csv {form}"
        for cannon in ["spec.json", "pearl-cannon", "design --site 0,64,0 --work-limit 1e6"]
        for form in ["", "--json"]
    ),
]


def symbols():
    library = BUILD / "src" / "libtntsolve.so"
    listed = subprocess.check_output(["nm", "-D", "--defined-only", library], text=True)
    return {line.split()[-1] for line in listed.splitlines()}


def declarations():
    """The public headers without their comments, in one line."""
    text = " ".join(path.read_text() for path in sorted((ROOT / "include").rglob("*.h")))
    return " ".join(re.sub(r"/\*.*?\*/|^#.*?(?<!\\)$", "", text, flags=re.S | re.M).split())


def fields(body):
    """(type, name) for each field, where `double from, to[3]` has two."""
    for declaration in body.split(";")[:-1]:
        base, declarators = re.match(r" ((?:const )?\w+) (.*)", declaration).groups()
        for declarator in declarators.split(", "):
            name = re.search(r"\b(?!const\b)\w+", declarator)[0]
            yield f"{base} {re.sub(name, '', declarator, count=1)}".strip(), name


def signatures(text):
    """Functions and callbacks, without the names of their parameters."""
    for head, parameters in re.findall(r"(?:TNT_API|typedef) ([^;{]*)\(([^()]*)\);", text):
        types = re.sub(r"(?<=[ *])\w+(?=(\[\w*\])?(,|$))", "", parameters)
        yield f"{head}({types})".replace(" ,", ",").replace(" )", ")")


def abi():
    """Signatures, constants, and each field's place as the compiler gives it."""
    text = declarations()
    prints = [f'printf("{name}: size %zu\\n", sizeof({name}));' for name in FIXED_STRUCTS]
    for struct, body in re.findall(r"struct (\w+) \{(.*?)\}", text):
        prints += [
            f'printf("{struct}.{name}: {kind}, at %zu, size %zu\\n", offsetof({struct}, {name}), '
            f"sizeof((({struct} *)0)->{name}));"
            for kind, name in fields(body)
        ]
    for body in re.findall(r"enum (?:\w+ )?\{(.*?)\}", text):
        names = re.findall(r"(?:^|,) (TNT_\w+)", body)
        prints += [f'printf("{name} = %d\\n", {name});' for name in names]
    source = f"#include <stdio.h>\n#include <tntsolve/tntsolve.h>\nint main() {{{''.join(prints)}}}"
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "abi"
        compiler = ["cc", "-I", ROOT / "include", "-x", "c", "-", "-o", program]
        subprocess.run(compiler, input=source, text=True, check=True)
        return {*subprocess.check_output(program, text=True).splitlines(), *signatures(text)}


@functools.cache
def flags_by_command():
    return {
        command: re.findall(r"^  (--\S+)", run(command, "--help").out, re.MULTILINE)
        for command in re.findall(r"^  (\w+) ", run("--help").out.split("\n\n")[2], re.MULTILINE)
    }


def commands():
    lines = {f"config {file.stem}" for file in (ROOT / "configs").glob("*.json")}
    for command, flags in flags_by_command().items():
        lines |= {command, *(f"{command} {flag}" for flag in flags)}
    return lines


def codes():
    library = "".join(path.read_text() for path in (ROOT / "src").rglob("*.def"))
    command = "".join(path.read_text() for path in (ROOT / "src" / "cli").rglob("*.c"))
    return {
        *re.findall(r"^MESSAGE\((\w+),", library, re.MULTILINE),
        *re.findall(r'"(\w+)"', "".join(re.findall(r"\.code = .*", command))),
    }


def leaves(value, path=""):
    """(path, value) for all that JSON holds."""
    if isinstance(value, dict):
        for key, entry in value.items():
            yield from leaves(entry, f"{path}.{key}")
    elif isinstance(value, list) and value:
        for index, entry in enumerate(value):
            yield from leaves(entry, f"{path}[{index}]")
    else:
        yield path, value


def documents(text):
    """The one value of JSON, or those of JSON Lines."""
    return [json.loads(part) for part in re.split(r"\n(?=\{)", text)]


def keys():
    lines = set()
    for job in JOBS:
        done = run(*job.split(), cwd=STORED, code=(0, 1, 2))
        command = job.split()[0] if done.out else "error"
        if "--json" not in job:
            lines |= {f"{command} CSV {name}" for name in next(csv.reader(done.out.splitlines()))}
            continue
        for document in documents(done.out or done.err):
            paths = (path for path, value in leaves(document) if value != [])
            lines |= {command + " JSON " + re.sub(r"\[\d+\]", "[]", path) for path in paths}
    return lines


def promised(kind):
    return set((STORED / f"{kind.__name__}.txt").read_text().splitlines())


if __name__ == "__main__":
    for kind in symbols, abi, commands, codes, keys:
        lines = sorted(promised(kind) | kind())
        (STORED / f"{kind.__name__}.txt").write_text("\n".join(lines) + "\n")
