"""Includes point one way, as docs/architecture.md lists the folders."""
import graphlib
import re
from pathlib import PurePosixPath

from harness import ROOT

SOURCE = ROOT / "src"
PAGE = (ROOT / "docs/architecture.md").read_text()
TABLE = re.findall(r"^\| `([a-z/]+)/` ", PAGE.partition("## The rooms")[2].split("\n## ")[0], re.M)
CLIENTS = ("src/cli/", "web/bridge/", "examples/", "include/")
# Outsiders use only the header that is named after such a folder, or after one of its rooms.
SEALED = ("solve", "mount", "cli", "calibrate", "tune")
LIBRARIES = {
    r"gsl/gsl_(?!errno)": (
        "src/solve/offsets/",
        "src/solve/staged/",
        "src/calibrate/",
        "src/optimize/offsets/",
    ),
    r"(cjson/)?cJSON\.h|csv\.h|zlib\.h|iconv\.h": ("src/format/", "web/bridge/iconv.c"),
}


def includes():
    for folder in ("src", "include", "web", "examples"):
        for path in (ROOT / folder).rglob("*.[ch]"):
            for name in re.findall(r'^\s*#\s*include\s*[<"](.*)[>"]', path.read_text(), re.M):
                yield path.relative_to(ROOT).as_posix(), name


def own_includes():
    """Pairs of paths under src/. The command's includes start from src/cli/."""
    for path, name in includes():
        if path.startswith("src/"):
            user = PurePosixPath(path).relative_to("src")
            for start in (user.parent, PurePosixPath("cli" if user.parts[0] == "cli" else "")):
                if (SOURCE / start / name).is_file():
                    yield user, start / name
                    break


def room_of(path):
    return next(str(folder) for folder in path.parents if str(folder) in TABLE)


def test_the_table_lists_every_folder_of_c():
    folders = {path.parent.relative_to(SOURCE).as_posix() for path in SOURCE.rglob("*.[ch]")}
    assert sorted(TABLE) == sorted(name for name in folders if not re.search("/system/", name))


def test_no_room_includes_one_above_it():
    pairs = list(own_includes())
    assert len(pairs) > 300
    for user, header in pairs:
        assert TABLE.index(room_of(header)) >= TABLE.index(room_of(user)), (user, header)


def test_outsiders_use_one_header():
    for user, header in own_includes():
        area, room = header.parts[0], room_of(header)
        if area in SEALED and room != room_of(user):
            assert header.stem == room.rpartition("/")[2], (user, header)
            assert user.parts[0] == area or room == area, (user, header)


def test_no_modules_include_each_other():
    needs = graphlib.TopologicalSorter()
    for user, header in own_includes():
        if user.with_suffix("") != header.with_suffix(""):
            needs.add(user.with_suffix(""), header.with_suffix(""))
    assert list(needs.static_order())


def test_front_ends_see_only_the_public_headers():
    for path, name in includes():
        assert ".." not in name, (path, name)
        is_the_commands = path.startswith("src/cli/") and (SOURCE / "cli" / name).is_file()
        assert not path.startswith(CLIENTS) or is_the_commands or not (SOURCE / name).is_file()


def test_each_library_is_kept_to_its_folder():
    for pattern, folders in LIBRARIES.items():
        users = {path for path, name in includes() if re.match(pattern, name)}
        assert users and all(path.startswith(folders) for path in users), (pattern, users)
