"""Writes docs/ as web pages: make_manual.py FOLDER

Whatever else of the repository they link to is carried along under source/, so that no link is dead
offline. The pages take their icon and their look from the site, in the folder above.
"""
import html
import os
import shutil
import sys
from pathlib import Path
from string import Template
from urllib.parse import quote, unquote, urlsplit

from markdown_it import MarkdownIt
from mdit_py_plugins.anchors.index import anchors_plugin

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
FRAME = Template((ROOT / "web/manual.html").read_text("utf-8"))
PICTURES = (".svg", ".png")
ADDRESS_OF = {"link_open": "href", "image": "src"}

# The plugin names anchors as GitHub does, so one link serves both.
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
MARKDOWN.use(anchors_plugin, max_level=4)


def place_of(source: Path) -> Path:
    """Where a file or a folder of the repository stands in the manual."""
    is_doc = source.is_relative_to(DOCS)
    place = source.relative_to(DOCS) if is_doc else "source" / source.relative_to(ROOT)
    if source == DOCS / "README.md":
        return Path("index.html")
    if source.is_dir():
        return place / "files.html"
    if source.suffix in PICTURES:
        return place
    return place.with_name(place.name.removesuffix(".md") + ".html")


def markdown_of(source: Path) -> str:
    """A folder becomes a list of its files, and a file that is not Markdown a listing."""
    if source.suffix == ".md":
        return source.read_text("utf-8")
    heading = f"# `{source.relative_to(ROOT)}`\n\n"
    if source.is_dir():
        names = sorted(path.name for path in source.iterdir() if path.is_file())
        return heading + "".join(f"- [`{name}`]({quote(name)})\n" for name in names)
    return heading + "".join(f"    {line}\n" for line in source.read_text("utf-8").splitlines())


def render(source: Path) -> tuple[str, list[Path]]:
    """The page, and the files that it links to."""
    folder = source if source.is_dir() else source.parent
    here = place_of(source).parent
    linked = []
    tokens = MARKDOWN.parse(markdown_of(source))
    for token in (child for block in tokens for child in block.children or []):
        attribute = ADDRESS_OF.get(token.type)
        if not attribute:
            continue
        address = urlsplit(str(token.attrs[attribute]))
        if address.scheme or not address.path:
            continue
        target = (folder / unquote(address.path)).resolve()
        if not target.exists() or not target.is_relative_to(ROOT):
            sys.exit(f"{source} links to {address.path}, which is not in the repository")
        linked.append(target)
        path = quote(os.path.relpath(place_of(target), here))
        token.attrs[attribute] = address._replace(path=path).geturl()
    body = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    # What is too wide for a phone scrolls by itself, and the keyboard has to reach it for that.
    body = body.replace("<pre>", '<pre tabindex="0">').replace("<table>", '<table tabindex="0">')
    title = "".join(child.content for child in tokens[1].children or [])
    page = FRAME.substitute(title=html.escape(title), top=os.path.relpath(".", here), body=body)
    return page, linked


def main(folder: str) -> None:
    waiting = sorted(DOCS.glob("*.md"))
    done = set()
    while waiting:
        source = waiting.pop()
        if source in done:
            continue
        done.add(source)
        output = folder / place_of(source)
        output.parent.mkdir(parents=True, exist_ok=True)
        if source.suffix in PICTURES:
            shutil.copyfile(source, output)
        else:
            page, linked = render(source)
            output.write_text(page, "utf-8")
            waiting += linked
    shutil.copyfile(ROOT / "web/manual.css", Path(folder, "manual.css"))


if __name__ == "__main__":
    main(*sys.argv[1:])
