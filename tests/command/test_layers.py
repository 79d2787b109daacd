"""Includes point one way, as docs/architecture.md lists them."""
import re

from harness import ROOT

TABLE = re.findall(r"^\| `src/(\w+)/`", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
CLIENTS = ("src/cli/", "web/bridge/", "examples/")
LIBRARIES = {
    r"gsl/gsl_(?!errno)": ("src/solve/", "src/calibrate/"),
    r"(cjson/)?cJSON\.h|csv\.h|zlib\.h|iconv\.h": "src/format/",
}


def includes():
    for folder in ("src", "include", "web", "examples"):
        for path in (ROOT / folder).rglob("*.[ch]"):
            for name in re.findall(r'^\s*#\s*include\s*([<"].*)[>"]', path.read_text(), re.M):
                yield path.relative_to(ROOT).as_posix(), name


def layer_of(name):
    """Its row in the table, for a header of the library's own."""
    folder = name.partition("/")[0]
    return TABLE.index(folder) if folder in TABLE else None


def test_the_table_lists_every_folder():
    assert sorted(TABLE) == sorted(path.name for path in (ROOT / "src").iterdir() if path.is_dir())


def test_no_folder_includes_one_above_it():
    checked = 0
    for path, name in includes():
        included = layer_of(name[1:])
        assert ".." not in name, f"{path} includes {name}"
        if path.startswith((*CLIENTS, "include/")):
            assert included is None, f"{path} may see only the public headers, not {name}"
        elif included is not None:
            assert included >= layer_of(path.removeprefix("src/")), f"{path} includes {name}"
            checked += 1
    assert checked > 100


def test_each_library_is_kept_to_its_folder():
    for pattern, folder in LIBRARIES.items():
        users = {path for path, name in includes() if re.match(pattern, name[1:])}
        assert users and all(path.startswith(folder) for path in users), (pattern, users)
