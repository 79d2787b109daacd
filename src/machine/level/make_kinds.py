"""Writes the C tables of kinds.c: make_kinds.py KINDS HEADER OUTPUT.

HEADER names the properties and the words that parts read. Any other property is P_OTHER, and any
other word is numbered after those.
"""
import itertools
import json
import re
import sys
from pathlib import Path
from typing import Any

DIRECTIONS = ["down", "up", "north", "south", "west", "east"]
STURDY = " ".join(DIRECTIONS + ["holds_centre_below", "holds_centre_above", "holds_rim_above"])


class Tables:
    def __init__(self, header: str) -> None:
        self.named = set(re.findall(r"\b[PV]_[A-Z_]+", header))
        self.other_words: list[str] = []
        # Each run of rows is written once, however many blocks share it.
        self.rows: dict[str, list[str]] = {"VALUES": [], "PROPERTIES": [], "TRAITS": []}
        self.starts: dict[tuple[str, ...], int] = {}

    def add(self, table: str, rows: list[str]) -> int:
        if (table, *rows) not in self.starts:
            self.starts[(table, *rows)] = len(self.rows[table])
            self.rows[table] += rows
        return self.starts[(table, *rows)]

    def value(self, word: str) -> str:
        if word.isdigit() or word in ("true", "false"):
            return word
        if word in DIRECTIONS:
            return word.upper()
        if f"V_{word.upper()}" in self.named:
            return f"V_{word.upper()}"
        if word not in self.other_words:
            self.other_words.append(word)
        return f"V_OTHERS + {self.other_words.index(word)}"

    def property_row(self, key: str, spelt: str, decides_traits: bool) -> str:
        words = spelt.replace("*", "").split()
        first = self.add("VALUES", [f'{{"{word}", {self.value(word)}}}' for word in words])
        default = [word[0] for word in spelt.split()].index("*")
        name = f"P_{key.upper()}" if f"P_{key.upper()}" in self.named else "P_OTHER"
        return f'{{"{key}", {name}, {first}, {len(words)}, {default}, {int(decides_traits)}}}'

    def group_fields(self, group: dict[str, Any]) -> str:
        properties, by = group.get("properties", {}), group.get("by", [])
        rows = [self.property_row(key, spelt, key in by) for key, spelt in properties.items()]
        choices = itertools.product(*(properties[key].replace("*", "").split() for key in by))
        also = [group.get("also", {}).get(" ".join(choice), "") for choice in choices]
        traits = [bits(f"{group['traits']} {more}") for more in also]
        return f"{self.add('PROPERTIES', rows)}, {len(rows)}, {self.add('TRAITS', traits)}"


def bits(traits: str) -> str:
    names = traits.replace("sturdy", STURDY).upper().split()
    return " | ".join(f"1U << {name}" for name in names) or "0"


def main(kinds_path: str, header_path: str, output_path: str) -> None:
    tables = Tables(Path(header_path).read_text())
    kinds = {}
    for group in json.loads(Path(kinds_path).read_text())["groups"]:
        fields = tables.group_fields(group)
        for manner, names in group["names"].items():
            push, instrument = manner.split()
            reaction = "PUSH_" + push.removeprefix("push_").upper()
            for name in names.split():
                kinds[name] = (
                    f'{{"{name}", "{group["family"]}", {reaction}, '
                    f"{tables.value(instrument)}, {fields}}}"
                )
    tables.rows["KINDS"] = [kinds[name] for name in sorted(kinds)]
    types = ["property_value", "kind_property", "uint32_t", "block_kind"]
    lines = []
    for c_type, (table, rows) in zip(types, tables.rows.items()):
        lines += [f"static const {c_type} {table}[] = {{", *(f"    {row}," for row in rows), "};"]
    Path(output_path).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
