"""Writes the module that the page imports as "assets": make_assets.py WASM WORKER OUTPUT MO...

A page opened from a file may fetch nothing, so all that it needs is in its script.
"""
import base64
import gettext
import gzip
import json
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def wordings(path: str) -> dict[str, str]:
    with open(path, "rb") as file:
        entries = vars(gettext.GNUTranslations(file))["_catalog"]
    return {key: text for key, text in entries.items() if key}


def packed(content: bytes) -> dict[str, str | int]:
    gzipped = gzip.compress(content, mtime=0)
    return {"digits": base64.b85encode(gzipped, pad=True).decode(), "length": len(gzipped)}


def main(wasm: str, worker: str, output: str, *catalogues: str) -> None:
    samples = [*ROOT.glob("configs/*.json"), *ROOT.glob("examples/*.csv")]
    samples.append(ROOT / "examples/unknown-cannon.json")
    translated = {Path(path).stem: wordings(path) for path in catalogues}
    assets = {
        "wasm": packed(Path(wasm).read_bytes()),
        "workerSource": Path(worker).read_text("utf-8"),
        "wordings": packed(json.dumps(translated, ensure_ascii=False).encode()),
        "files": {path.name: path.read_text("utf-8") for path in sorted(samples)},
    }
    lines = [f"export const {name} = {json.dumps(value)};\n" for name, value in assets.items()]
    Path(output).write_text("".join(lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
