"""Holds tntsolve.exe, under Wine, against the native command. scripts/checks/windows runs this."""
import json
import os
import pty
import random
import re
import select
import shutil
import signal
import struct
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
EXE = os.environ["TNTSOLVE_EXE"]
RELAY = os.environ["PIPE_INTO_EXE"]
NATIVE = [os.environ["TNTSOLVE"]]
WINDOWS = ["wine", EXE]
CONFIGS = sorted(f"configs/{path.name}" for path in ROOT.glob("configs/*.json"))
CANNON = "configs/tnt-cannon.json"
FOLDER = "大砲 の表ソ🧨"  # In Shift_JIS, two of these end with a backslash, and one cannot be written.
# A batch's seconds, and the progress that a search shows only if it is slow.
TIMING = re.compile(r"(; |。|、)[\d.]+ (s|秒)(?=\n)|\[[# ]{20}\] .*\n".encode())


def environment(**variables):
    """Wine reads file names by LC_CTYPE."""
    kept = {name: text for name, text in os.environ.items() if not name.startswith(("LC_", "LANG"))}
    return {**kept, "LC_CTYPE": "C.UTF-8", **variables}


def run(program, folder, *arguments, stdin=b"", **variables):
    command = [*program, *map(str, arguments)]
    return subprocess.run(
        command, cwd=folder, env=environment(**variables), input=stdin, capture_output=True
    )


def files_in(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


class Pair:
    """Two folders that start alike, one for each build."""

    def __init__(self, parent):
        self.native, self.windows = self.folders = [parent / "native", parent / "windows"]
        for folder in self.folders:
            for name in ["configs", "examples"]:
                shutil.copytree(ROOT / name, folder / name)
            (folder / FOLDER).mkdir()

    def write(self, name, content):
        for folder in self.folders:
            (folder / name).write_bytes(content)

    def run(self, *arguments, **options):
        native = run(NATIVE, self.native, *arguments, **options)
        windows = run(WINDOWS, self.windows, *arguments, **options)
        assert windows.returncode == native.returncode, windows.stderr.decode()
        return native, windows

    def agree(self, *arguments, code=None, **options):
        """Every byte of both streams and of every file, but for the time taken."""
        native, windows = self.run(*arguments, **options)
        assert code in (None, native.returncode), native.stderr.decode()
        assert windows.stdout == native.stdout
        assert TIMING.sub(b"", windows.stderr) == TIMING.sub(b"", native.stderr)
        assert files_in(self.windows) == files_in(self.native)
        return windows


@pytest.fixture
def pair(tmp_path):
    return Pair(tmp_path)


def targets(count):
    rng = random.Random(8)
    rows = [f"{rng.uniform(-300, 300)!r} 64 {rng.uniform(-300, 300)!r}\n" for _ in range(count)]
    return "".join(rows).encode()


def test_it_imports_only_what_windows_has():
    listing = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", EXE], text=True)
    imported = set(re.findall(r"DLL Name: (\S+)", listing))
    assert imported == {"KERNEL32.dll", "msvcrt.dll", "SHELL32.dll"}


def counts_and_ticks(done):
    shots = json.loads(done.stdout)["solutions"] if done.stdout else []
    return [([stack["count"] for stack in shot["charges"]], shot["ticks"]) for shot in shots]


@pytest.mark.parametrize("config", CONFIGS)
@pytest.mark.parametrize("command", ["solve", "tune", "build --site 0,64,0", "reach --height 64"])
def test_searches_find_the_same_counts_and_ticks(pair, command, config):
    native, windows = pair.run(*command.split(), config, "--json")
    assert counts_and_ticks(windows) == counts_and_ticks(native)


@pytest.mark.parametrize("config", CONFIGS)
@pytest.mark.parametrize(
    "command",
    ["simulate --json", "replay --json", "table --csv --ticks 41 --max-charges 3"]
    + ["batch examples/targets.csv"],
)
def test_exact_commands_give_the_same_bytes(pair, command, config):
    name, *rest = command.split()
    pair.agree(name, config, *rest)


@pytest.mark.parametrize("language", ["en_US.UTF-8", "ja_JP.UTF-8", "zh_CN.UTF-8"])
@pytest.mark.parametrize(
    "line",
    [
        "--help",
        "batch --help",
        "config pearl-cannon -o mine.json",
        "solve design",
        "solve configs/aim.json --plot flight.svg",
        "build --site 0,64,0 --target 300,64,120 --save cannon.json --plot mount.svg",
        "simulate configs/scattered.json",
        "replay configs/mount.json --shots 200 --seed 7 --loose z",
        "tune configs/tune.json --target 560,70,0.5 --sensitivity",
        "table configs/mount.json --ticks 41..61:10 --max-charges 8",
        "reach configs/tune.json --height 64",
        "calibrate examples/unknown-cannon.json examples/shots.csv",
        "import examples/latest.log --shot 1 --from 12.51,70.5625,-7.49",
        "import examples/pearl-calculator.json --game 1.21.4 -o cannon.json",
    ],
)
def test_it_says_the_same_in_each_language(pair, line, language):
    pair.agree(*line.split(), code=0, LANG=language)


def test_japanese_reorders_a_change_of_block(pair):
    pair.agree(*"build --site 0,64,0 --target 300,64,120 --save cannon.json".split(), code=0)
    line = "tune cannon.json --target 303,64,120 --vary count,ticks,mount --top 1"
    said = pair.agree(*line.split(), code=0, LANG="ja_JP.UTF-8").stdout.decode()
    assert re.search(r"\d.* (の .+ に替える|に .+ を置く|の .+ を取り除く)", said)


@pytest.mark.parametrize("windows, usage", [("ja_JP.UTF-8", "使い方"), ("zh_CN.UTF-8", "用法")])
def test_it_follows_the_language_of_windows_unless_told_otherwise(tmp_path, windows, usage):
    """Wine takes that language from LC_MESSAGES, which cmd then hides from the command."""

    def help_under(lang):
        (tmp_path / "ask.bat").write_text(f"@set LC_MESSAGES=\n@set LANG={lang}\n@%1 --help\n")
        arguments = ["cmd", "/c", "ask.bat", "Z:" + EXE.replace("/", "\\")]
        return run(["wine"], tmp_path, *arguments, LC_MESSAGES=windows).stdout.decode()

    assert usage in help_under("") and "Usage" in help_under("en")


@pytest.mark.parametrize("kind", ["scene", "commands", "datapack", "schem", "litematic"])
@pytest.mark.parametrize("output", ["-", f"{FOLDER}/書き出し"])
def test_exports_are_the_same(pair, kind, output):
    flags = ["--game", "1.21.10", "--as", kind, "-o", output]
    pair.agree("export", "configs/mount.json", *flags, code=0)


def test_numbers_parse_and_print_to_the_same_bits(pair):
    rng = random.Random(8)
    tiny = [struct.unpack("d", struct.pack("Q", rng.getrandbits(62)))[0] for _ in range(3000)]
    texts = [*map(repr, tiny), "5e-324", "2.2250738585072011e-308"]
    texts += [f"{rng.randrange(300)}.{rng.getrandbits(120)}" for _ in range(3000)]
    rows = "".join(f"{text} 64 100\n" for text in texts).encode()
    lines = pair.agree("batch", CANNON, "-", "--json", stdin=rows).stdout.splitlines()
    assert [json.loads(line)["target"][0] for line in lines] == list(map(float, texts))


def test_japanese_names(pair):
    spec, shot, plot, listed = [f"{FOLDER}/{name}" for name in ["設計", "弾.json", "図.svg", "的"]]
    pair.write(spec, (ROOT / CANNON).read_bytes())
    pair.write(listed, targets(20))
    pair.agree("solve", spec, "--target", "90,64,40", "--save", shot, "--plot", plot, code=0)
    pair.agree("simulate", shot, code=0)
    pair.agree("batch", spec, listed, "-o", f"{FOLDER}/答え.csv", "--plot", plot)
    assert len(files_in(pair.windows / FOLDER)) == 5
    assert FOLDER in pair.agree("solve", f"{FOLDER}/無い", code=2).stderr.decode()
    from_drive = "Z:" + str(pair.windows / shot).replace("/", "\\")
    moved = shutil.copy(EXE, pair.windows / FOLDER / "計算.exe")
    assert run(["wine", moved], "/", "simulate", from_drive).returncode == 0


@pytest.mark.parametrize(
    "encoding, name",
    [("cp932", "拠点の表①ｿ"), ("cp1252", "Café €"), ("utf-8-sig", FOLDER)]
    + [("utf-16", FOLDER), ("utf-16-be", FOLDER)],
)
def test_lists_in_each_encoding(pair, encoding, name):
    text = "name,x,y,z\r\n" + f"{name},90,64,40\r\n" * 3000
    done = pair.agree("batch", CANNON, "-", stdin=text.encode(encoding), code=0)
    assert done.stdout.decode().count(name) == 3000


def test_broken_encodings_are_read_alike(pair):
    high = [bytes([byte]) for byte in range(0x80, 0x100)]
    for names in [high, ["表".encode("cp932") + byte for byte in high]]:
        rows = b"".join(b"a" + name + b",90,64,40\n" for name in names)
        pair.agree("batch", CANNON, "-", stdin=b"name,x,y,z\n" + rows)
    for ending in [b"\x00\xd8a\x00", b"\x00\xdc", b"\x00\xd8", b"a"]:
        pair.agree("batch", CANNON, "-", stdin="90 64 40\n".encode("utf-16") + ending, code=2)


@pytest.mark.parametrize("flags", [[], ["--threads", 1], ["--threads", 7]])
def test_threads(pair, flags):
    done = pair.agree("batch", CANNON, "-", *flags, stdin=targets(400))
    assert done.stdout.count(b"\n") == 401


def test_standard_input_is_binary(pair):
    pair.agree("solve", "-", stdin=(ROOT / "configs/aim.json").read_text().encode("utf-16"), code=0)
    pair.agree("solve", "-", stdin=b"{}\x1a", code=2)


def test_a_windows_pipe_that_pauses(pair):
    """The pause outlasts several of the reader's waits, and no row may be lost to it."""
    command = ["wine", RELAY, "Z:" + EXE.replace("/", "\\"), "batch", CANNON, "-"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=pair.windows, env=environment(), **pipes) as windows:
        windows.stdin.write(targets(50))
        windows.stdin.flush()
        time.sleep(2)
        rows, _ = windows.communicate(targets(50))
    assert rows == run(NATIVE, pair.native, "batch", CANNON, "-", stdin=targets(50) * 2).stdout


@pytest.mark.parametrize(
    "line, code",
    [
        ("solve --target 2650,0,0 --max-charges 64", 1),
        ("", 2),
        ("解く", 2),
        ("solve configs", 2),
        ("solve *.json", 2),
        ("solve desing", 2),
        ("solve configs/aim.json --save nowhere/shot.json", 3),
        ("solve configs/aim.json --save configs", 3),
        ("table configs/tune.json -o configs/../configs/tune.json", 2),
        ("solve configs/aim.json --plot ./configs/aim.json", 2),
        ("solve configs/aim.json --save shot --plot ./shot", 2),
    ],
)
def test_exit_codes_and_errors(pair, line, code):
    pair.agree(*line.split(), code=code)


def test_an_input_is_known_in_another_case(pair):
    done = run(WINDOWS, pair.windows, "table", "configs/tune.json", "-o", "CONFIGS\\Tune.JSON")
    assert done.returncode == 2 and b"is an input" in done.stderr


def test_a_file_is_replaced_whole_or_not_at_all(pair):
    out = f"{FOLDER}/答え.csv"
    pair.write(out, b"old" * 9999)
    pair.agree("batch", CANNON, "-", "-o", out, code=2)
    assert files_in(pair.windows / FOLDER) == {"答え.csv": b"old" * 9999}
    pair.agree("batch", CANNON, "-", "-o", out, stdin=b"90 64 40\n", code=0)
    assert b"old" not in (pair.windows / out).read_bytes()


def test_nul_takes_output(pair):
    done = run(WINDOWS, pair.windows, "batch", CANNON, "-", "-o", "NUL", stdin=b"90 64 40\n")
    assert done.returncode == 0 and files_in(pair.windows) == files_in(pair.native)


def visible(sent):
    return re.sub(r"\x1b\[[\d;?]*[a-zA-Z]|\s", "", sent.decode(errors="replace"))


def on_console(folder, *arguments, interrupt_at=None, **variables):
    """What a terminal is sent, without escapes and spaces, and the exit code."""
    child, terminal = pty.fork()
    if child == 0:
        os.chdir(folder)
        os.execvpe("wine", [*WINDOWS, *arguments], environment(**variables))
    shown = b""
    try:
        while select.select([terminal], [], [], 60)[0]:
            shown += os.read(terminal, 4096)
            if interrupt_at and interrupt_at in visible(shown):
                os.write(terminal, b"\x03")
                interrupt_at = None
        os.kill(child, signal.SIGKILL)
    except OSError:  # The terminal has closed.
        pass
    os.close(terminal)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return visible(shown), code


def test_the_console_shows_japanese(pair):
    """Without an emoji, which Wine's console cannot show."""
    expected = run(NATIVE, pair.native, "solve", "大砲の表", LANG="ja_JP.UTF-8").stderr.decode()
    shown, code = on_console(pair.windows, "solve", "大砲の表", LANG="ja_JP.UTF-8")
    assert (shown, code) == ("".join(expected.split()), 2)


def test_ctrl_c_spares_the_old_file(pair):
    pair.write("list", b"bad\n".join([targets(10), targets(1000) * 30]))
    pair.write("out.csv", b"old")
    arguments = ["batch", CANNON, "list", "-o", "out.csv", "--threads", "1"]
    shown, code = on_console(pair.windows, *arguments, interrupt_at="list:")
    assert "out.csvisunchanged" in shown and code == 0xC000013A % 256
    assert (pair.windows / "out.csv").read_bytes() == b"old"
    (draft,) = pair.windows.glob("out.csv.*")
    assert draft.read_bytes().endswith(b"\n")
