"""The command in Japanese and Chinese, their catalogues, and numbers typed through an IME."""
import csv
import gettext
import io
import os
import re
import shutil
import subprocess
import unicodedata

import pytest
from harness import BUILD, ROOT, refusal, run

needs_gettext = pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext is not installed")
SOLVE = ["solve", "--from", "0.5,64,0.5", "--target", "300,64,120"]
HIT = {
    "en": "Hit with 11 charges",
    "ja": "装薬 11 個、T = 67 で命中します",
    "zh_CN": "推进TNT 11 个、T = 67 时命中",
}
FLAG = "--[a-z][a-z-]*"
LOCALES = {"ja": "ja_JP.UTF-8", "zh_CN": "zh_CN.UTF-8"}
each_language = pytest.mark.parametrize("language", LOCALES)


def locale(**variables):
    return {**os.environ, **variables}


def run_in(language, *arguments, **options):
    return run(*arguments, env=locale(LANG=LOCALES[language]), cwd=ROOT, **options)


def catalogue(language):
    return ROOT / "po" / f"{language}.po"


def wide(text):
    return "".join("\u3000" if c == " " else chr(ord(c) + 0xFEE0) for c in text)


def width(text):
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def starts_of_cells(line):
    return [width(line[: gap.end()]) for gap in re.finditer("  +", line)]


@needs_gettext
@each_language
def test_the_catalogue_has_every_string_and_no_other(language, tmp_path):
    merged = shutil.copy(catalogue(language), tmp_path)
    subprocess.run([ROOT / "scripts" / "translations", merged], check=True)
    for wanted in "--untranslated", "--only-fuzzy", "--only-obsolete":
        listed = subprocess.check_output(["msgattrib", wanted, merged], text=True)
        assert listed == "", "run scripts/translations, and finish these entries"


@needs_gettext
@each_language
def test_translations_keep_their_placeholders(language):
    # msgfmt compares printf's conversions.
    compiled = subprocess.check_output(["msgfmt", "--check-format", "-o", "-", catalogue(language)])
    entries = gettext.GNUTranslations(io.BytesIO(compiled))._catalog
    assert "model-translated" in entries.pop("")
    assert entries
    for key, translation in entries.items():
        english = key if isinstance(key, str) else key[0]
        assert set(re.findall(r"\{\d\}", translation)) == set(re.findall(r"\{\d\}", english)), key
        assert set(re.findall(FLAG, translation)) == set(re.findall(FLAG, english)), key


@needs_gettext
@pytest.mark.parametrize(
    "variables, language",
    [
        ({"LANG": "ja_JP.UTF-8"}, "ja"),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "ja_JP.UTF-8"}, "ja"),
        ({"LC_MESSAGES": "C", "LC_ALL": "ja_JP.UTF-8"}, "ja"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "fr:ja"}, "ja"),
        ({"LANG": "ja_JP.UTF-8", "LANGUAGE": "en"}, "en"),
        ({"LANG": "ja_JP.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "zh_CN.UTF-8"}, "zh_CN"),
        ({"LANG": "zh_SG.UTF-8"}, "zh_CN"),
        ({"LANG": "zh_TW.UTF-8"}, "zh_CN"),
        ({"LANG": "ja_JP.UTF-8", "LANGUAGE": "zh"}, "zh_CN"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "zh_Hans:en"}, "zh_CN"),
        ({"LANG": "zh_CN.UTF-8", "LANGUAGE": "ja"}, "ja"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "zha_CN.UTF-8"}, "en"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
        ({}, "en"),
    ],
)
def test_the_language_follows_the_locale(variables, language):
    out = run(*SOLVE, env=locale(**variables)).out
    assert out.startswith(HIT[language])
    assert "0.5, 64, 0.5" in out


@needs_gettext
def test_a_moved_install_finds_its_catalogues(tmp_path):
    install = ["meson", "install", "--no-rebuild", "-C", BUILD, "--destdir", tmp_path / "stage"]
    subprocess.run(install, check=True, capture_output=True)
    prefix = next(tmp_path.rglob("bin/tntsolve")).parent.parent.rename(tmp_path / "別の 場所")
    (tmp_path / "link").symlink_to(prefix / "bin" / "tntsolve")
    for language, name in LOCALES.items():
        out = subprocess.check_output([tmp_path / "link", *SOLVE], env=locale(LANG=name))
        assert out.decode().startswith(HIT[language])


@needs_gettext
@pytest.mark.parametrize(
    "words",
    [
        "solve --target 300,0,120 --sensitivity --ticks 40",
        "solve --target 30000,0,120 --max-charges 4",
        "build --site 0,64,0 --target 300,64,120",
        "simulate configs/scattered.json",
        "replay configs/mount.json --shots 20 --loose z",
        "tune configs/tune.json --target 560,70,0.5",
        "table configs/mount.json --ticks 41 --max-charges 2",
        "reach --height 64 --max-charges 4",
        "calibrate examples/unknown-cannon.json examples/shots.csv",
    ],
)
@each_language
def test_no_english_is_left(language, words):
    done = run_in(language, *words.split(), code=(0, 1))
    without_blocks = re.sub(r"(?m)^  [a-z] +\d+  \S+$|waterlogged|--[a-z-]+|build", "", done.out)
    stacks = {"main", "rear", "lift", "lower"}
    assert set(re.findall("[a-z]{3,}", without_blocks)) <= stacks
    assert all("警告" in line for line in done.err.splitlines())


@needs_gettext
@each_language
def test_tables_and_labels_stay_aligned(language):
    spec = {"charges": [{"name": "ｍａｉｎ装薬"}], "target": [300, 0, 120]}
    _, stacks, labels, *_ = run_in(language, "solve", "-", stdin=spec).out.split("\n\n")
    titles, row = map(starts_of_cells, stacks.splitlines())
    assert len(titles) == 5 and titles[2:] == row[2:]
    assert {starts_of_cells(line)[1] for line in labels.splitlines()} == {14}
    lines = run_in(language, "solve", "--help").out.splitlines()
    flags = [line for line in lines if line[:4] == "  --"]
    assert {starts_of_cells(line)[1] for line in flags} == {23}
    assert not any(line.isascii() for line in flags)


@needs_gettext
@each_language
def test_help_fits_a_terminal(language):
    commands = re.findall(r"(?m)^  (\w+)  ", run("--help").out)
    assert commands
    for words in [[], *([command] for command in commands)]:
        for line in run_in(language, *words, "--help").out.splitlines():
            assert line.isascii() or width(line) <= 100, line


@needs_gettext
@pytest.mark.parametrize(
    "spec, japanese, chinese",
    [
        ({"tolerance": [1, 2]}, "要素が 2 個のリスト", "含 2 项的列表"),
        ({"tolerance": "an object"}, "文字列「an object」", "文本“an object”"),
        ({"an object": 1}, "「an object」というキー", "未知的键“an object”"),
        ({"minimize": "lava"}, "「lava」は使えません", "不能用“lava”"),
        ({"blocks": [{"at": [0, 0, 0], "block": "lava"}]}, "溶岩を再現しないため、「lava」", "熔岩，因此不能使用“lava”"),
        ('{"ticks" 1}', "1 行 10 文字目: ':' が必要な場所に '1'", "第 1 行第 10 列：这里应是 ':'，却是 '1'"),
        ('{"ticks": \x01}', "値 が必要な場所に バイト 0x01", "应是 值，却是 字节 0x01"),
    ],
)
def test_the_librarys_phrases_are_translated_and_the_users_are_not(spec, japanese, chinese):
    assert japanese in run_in("ja", "solve", "-", stdin=spec, code=2).err
    assert chinese in run_in("zh_CN", "solve", "-", stdin=spec, code=2).err


@pytest.mark.parametrize(
    "words",
    [
        "solve --target 30000,0,120 --max-charges 4 --json",
        "solve --target nowhere --json",
        "solve --target 1,2,3 --top 0 --json",
        "solve missing.json --json",
        "replay configs/scattered.json --json",
        "calibrate examples/unknown-cannon.json examples/shots.csv --json",
        "batch configs/tnt-cannon.json - --json",
        "batch configs/tnt-cannon.json -",
        "table configs/tune.json --csv",
    ],
)
def test_json_and_csv_do_not_change(words):
    options = {"stdin": "x,y,z\n90000,0,0\n1,oops,3\n", "code": (0, 1, 2)}
    english = run(*words.split(), cwd=ROOT, **options)
    for language in LOCALES:
        other = run_in(language, *words.split(), **options)
        assert english.out == other.out and english.out + english.err
        assert "--json" not in words or other.err.isascii()


@pytest.mark.parametrize(
    "words",
    [
        "solve --from 0.5,64,0.5 --target ~300,60..70,-120 --ticks 21..71:2 --top 2",
        "solve --target 300,120 --game 1.20.1 --tolerance 0.25 --work-limit 1e8 --floor -90",
        "reach --height ~-5 --max-charges 8",
        "replay configs/mount.json --shots 10 --seed 7 --loose x,z",
        "import examples/latest.log --shot 1 --from 12.51,70.5625,-7.49 --velocity 0,-0.1,0",
    ],
)
def test_flags_may_be_full_width(words):
    words = words.split()
    typed = [wide(w) if before[:2] == "--" else w for before, w in zip([""] + words, words)]
    assert run(*typed, cwd=ROOT).out == run(*words, cwd=ROOT).out


@pytest.mark.parametrize("typed", ["３００。５、〜６４、ー１２０", "３００．５\u3000６４\u3000−１２０"])
def test_kana_mode_punctuation_is_read(typed):
    assert run("solve", "--target", typed).out == run("solve", "--target", "300.5,64,-120").out


def test_file_names_stay_as_typed(tmp_path):
    run(*SOLVE, "--save", tmp_path / "キャノン１、ー.json")
    assert os.listdir(tmp_path) == ["キャノン１、ー.json"]


@pytest.mark.parametrize(
    "text, name",
    [
        ("３００．５\u3000６４\u3000－１２０", ""),
        ("タワー１、３００。５、６４、ー１２０", "タワー１"),
        ("北の\u3000拠点\u3000３００．５\u3000６４\u3000−１２０", "北の\u3000拠点"),
        ("拠点：３００．５，\u3000６４，\u3000－１２０", "拠点"),
        ("名前，ｘ，ｙ，ｚ\n\u3000\nタワー，３００．５，６４，－１２０", "タワー"),
        ("name,x,y,z\n北、拠点,３００．５,６４,ー１２０", "北、拠点"),
        ('name,x,y,z\n"北、拠点"、３００．５、６４、ー１２０', "北、拠点"),
    ],
)
def test_lists_may_be_full_width(text, name):
    def rows(listed):
        out = run("batch", ROOT / "configs/design.json", "-", stdin=listed, code=(0, 1)).out
        return list(csv.reader(io.StringIO(out.lstrip("\ufeff"))))

    assert rows(text + "\n") == rows(f"name,x,y,z\n{name},300.5,64,-120\n")


def test_shots_may_be_full_width():
    header, *shots = (ROOT / "examples/shots.csv").read_text().splitlines()
    typed = "\n".join([header, *(wide(shot).replace("，", "、") for shot in shots)])
    words = ["calibrate", ROOT / "examples/unknown-cannon.json"]
    assert run(*words, "-", stdin=typed).out == run(*words, ROOT / "examples/shots.csv").out


@pytest.mark.parametrize(
    "value, wrong, right",
    [("３", "３", "3"), ("1.５", "５", "5"), ("ー1", "ー", "-"), ("[1、2]", "、", ",")],
)
def test_json_names_a_full_width_character(value, wrong, right):
    error = refusal("solve", '{"floor": %s}' % value)
    assert "json_full_width" in str(error) and f"'{wrong}'" in str(error)
    assert f"type '{right}'" in str(error)
