"""MediaWiki export XML, streamed page by page."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element, ParseError, iterparse

from xopen import xopen

from semlink.errors import InputError
from semlink.progress import Advance
from semlink.wiki.site import Site

_XML_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_REDIRECT_WORD = re.compile(r"\s*#REDIRECT", re.IGNORECASE)
_FIRST_LINK = re.compile(r"\[\[([^\]|]*)")


class Page(NamedTuple):
    title: str
    namespace: int
    id: int | None
    redirect: str | None  # the target as written
    text: str


def read_site(path: Path) -> Site:
    """A dump's description of its wiki. Reads only the head of the file."""
    return next(item for item in _read(path, lambda amount: None) if isinstance(item, Site))


def read_pages(path: Path, advance: Advance) -> Iterator[Page]:
    """Every page, with its last revision. `advance` counts the bytes of the file as it is stored."""
    return (item for item in _read(path, advance) if isinstance(item, Page))


def _read(path: Path, advance: Advance) -> Iterator[Site | Page]:
    if not path.is_file():
        problem = "is not a file" if path.exists() else "does not exist"
        raise InputError(f"The dump {path} {problem}. Give the path of a MediaWiki XML export.")
    if not path.stat().st_size:
        raise InputError(f"The dump {path} is empty. Download or export it again.")
    place, position = "before its first page", 0
    with path.open("rb") as stored:
        try:
            with xopen(stored, "rb", threads=0) as xml:
                for item in _parse(iterparse(xml, ("start", "end")), path):
                    if isinstance(item, Page):
                        place = f'after the page "{item.title}"'
                        advance(stored.tell() - position)
                        position = stored.tell()
                    yield item
        except Exception as error:  # each decompressor has an exception of its own
            if isinstance(error, InputError):
                raise
            kind = "is cut short or is not valid XML" if isinstance(error, ParseError) else "is cut short or damaged"
            raise InputError(f"The dump {path} {kind} {place} ({error}). Download or export it again.") from error


def _parse(events: Iterator[tuple[str, Element]], path: Path) -> Iterator[Site | Page]:
    _, root = next(events)
    schema, _, name = root.tag.rpartition("}")
    if name != "mediawiki":
        raise InputError(f"{path} is not a MediaWiki export: it starts with <{name}>. Give a pages-articles dump.")
    prefix = schema + "}" if schema else ""
    page_tag, revision_tag = prefix + "page", prefix + "revision"
    site: Site | None = None
    text = ""
    for event, element in events:
        if event == "start":
            if site is None and element.tag == page_tag:
                yield (site := _site(root))
        elif element.tag == revision_tag:
            text = element.findtext(prefix + "text") or ""
            element.clear()
        elif element.tag == page_tag and site:
            yield _page(element, prefix, text, site)
            text = ""
            root.clear()
    if site is None:
        yield _site(root)


def _site(root: Element) -> Site:
    host = urlsplit(root.findtext("{*}siteinfo/{*}base") or "").hostname or ""
    subdomain = re.match(r"([a-z]{2,3})\.wik", host)
    return Site(
        host=host,
        language=root.get(_XML_LANGUAGE) or (subdomain[1] if subdomain else ""),
        capitalises=root.findtext("{*}siteinfo/{*}case") != "case-sensitive",
        namespaces={
            entry.text.lower(): int(entry.get("key", "0"))
            for entry in root.iterfind("{*}siteinfo/{*}namespaces/{*}namespace")
            if entry.text
        },
    )


def _page(element: Element, prefix: str, text: str, site: Site) -> Page:
    title, namespace, page_id = (element.findtext(prefix + name) or "" for name in ("title", "ns", "id"))
    marker = element.find(prefix + "redirect")
    redirect = None if marker is None else marker.get("title")
    # Old schemas mark a redirect without its target, or not at all.
    if redirect is None and (marker is not None or _REDIRECT_WORD.match(text)):
        link = _FIRST_LINK.search(text)
        redirect = link[1] if link else ""
    return Page(
        title, int(namespace) if namespace else site.namespace(title), int(page_id) if page_id else None, redirect, text
    )
