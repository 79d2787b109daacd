"""Turns the files of configs/ into rows of a C table: make_configs.py CONFIG... OUTPUT"""
import sys
from pathlib import Path


def row(config: Path) -> str:
    # A list of characters, because C promises string literals only 4,095 of them.
    characters = ", ".join(f"'\\x{byte:02x}'" for byte in config.read_bytes())
    return f'{{"{config.stem}", (const char[]){{{characters}, 0}}}},\n'


if __name__ == "__main__":
    Path(sys.argv[-1]).write_text("".join(row(Path(name)) for name in sorted(sys.argv[1:-1])))
