"""The manual that the site carries, read back as a browser would."""
import re
import subprocess
import sys
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest
from harness import ROOT

pytest.importorskip("mdit_py_plugins", reason="python3-mdit-py-plugins is not installed")

SITE_FILES = ("index.html", "style.css", "icon.svg")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links, self.loads = [], [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        for name, value in attrs:
            if name == "id":
                self.ids.append(value)
            elif name in ("href", "src"):
                (self.links if tag == "a" else self.loads).append(urlsplit(value))


@pytest.fixture(scope="module")
def manual(tmp_path_factory):
    site = tmp_path_factory.mktemp("site").resolve()
    for name in SITE_FILES:
        (site / name).write_bytes((ROOT / "web" / name).read_bytes())
    subprocess.run([sys.executable, "-B", ROOT / "web/make_manual.py", site / "manual"], check=True)
    return site / "manual"


@pytest.fixture(scope="module")
def pages(manual):
    return {path: Page(path) for path in manual.rglob("*.html")}


def test_no_link_anchor_or_picture_is_broken(manual, pages):
    broken = []
    for path, page in pages.items():
        for address in [link for link in page.links if not link.scheme] + page.loads:
            target = (path.parent / unquote(address.path or path.name)).resolve()
            is_there = not address.netloc and target.is_file()
            if not is_there or address.fragment and address.fragment not in pages[target].ids:
                broken.append(f"{path.relative_to(manual)}: {address.geturl()}")
    assert broken == []


def test_the_index_leads_to_every_page_of_docs(manual, pages):
    names = {f"{path.stem}.html" for path in (ROOT / "docs").glob("*.md")} - {"README.html"}
    assert names - {link.path for link in pages[manual / "index.html"].links} == set()


def test_what_the_pages_fields_link_to_is_there(manual, pages):
    source = "".join(path.read_text("utf-8") for path in (ROOT / "web/src").rglob("*.ts"))
    words = {"gt", "t", "stack", "exposure", "offset", "site", "tolerance", "charges"}
    words.update(re.findall(r'\bword: "([\w-]+)"', source))
    assert words <= set(pages[manual / "words.html"].ids)
    for job in ("build", "fix", "list"):
        assert manual / f"guide-{job}.html" in pages


def test_a_linked_source_file_is_shown_as_text(manual):
    assert "#include &lt;stdio.h&gt;" in (manual / "source/examples/aim.c.html").read_text("utf-8")
