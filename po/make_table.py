"""Writes a compiled catalogue as sorted pairs of C strings: make_table.py MO OUTPUT."""
import gettext
import re
import sys
from pathlib import Path


def literal(text: str) -> str:
    return '"' + "".join(f"\\{byte:03o}" for byte in text.encode()) + '"'


def main(catalogue: str, output: str) -> None:
    with open(catalogue, "rb") as file:
        entries = vars(gettext.GNUTranslations(file))["_catalog"]
    # An entry with a plural has a pair as its key. Japanese and Chinese have the one form.
    wordings = {key if isinstance(key, str) else key[0]: text for key, text in entries.items()}
    del wordings[""]
    for text in wordings.values():
        if re.search(r"%\d+\$", text):
            sys.exit(f"printf on Windows cannot reorder its arguments: {text}")
    lines = [f"{{{literal(key)}, {literal(text)}}},\n" for key, text in sorted(wordings.items())]
    Path(output).write_text("".join(lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
