"""One page's wikitext to prose, links, categories, language links and infobox facts.

This walks mwparserfromhell's token stream, which is several times quicker than building its tree. Most markup holds no
other, and is settled by patterns before the tokenizer sees it, which halves the time again.
"""

import gc
import html
import re
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from mwparserfromhell.definitions import PARSER_BLACKLIST
from mwparserfromhell.parser import CTokenizer, tokens

from semlink.languages import Language
from semlink.wiki.site import Site, Target

# Unclosed markup makes the tokenizer quadratic. An ordinary page of a megabyte takes a tenth of a second.
PAGE_BUDGET_SECONDS = 2.0

_STYLE = re.compile(r"''(?:'''|')?")
_SWITCH = re.compile(r"__[A-Z]+__")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_UNNESTED = r"(?:[^<{\[]++|\[[^<{\[\]]*+\])*+"  # text, and external links
_FLAT_LINK = r"\[\[(?<!\[\[\[)(?![a-z]{3,}:|//)([^][{}<>|&\n]++)(?:\|([^][{}<>&\n]*+))?\]\]"
_FLAT_TEMPLATE = re.compile(r"\{\{(?<!\{\{\{)\s*+([^][{}<>|\n]++)\s*+(?:\|(?:[^<{}\[]++|\[[^<{}\[\]]*+\])*+)?\}\}")
_FLAT_REFERENCE = re.compile(rf"""<ref(?: +name *= *(?:"[\w .,:-]*"|[\w-]+))? *(?:/>|>{_UNNESTED}</ref>)""")
_FLAT_TABLE = re.compile(r"\{\|(?<![^\n]\{\|)(?:[^{\[\n]++|\[(?!\[)|\n(?! *\|\}))*+\n *\|\}")
# A tag whose body is not wikitext, and holds what the patterns would take for it.
_VERBATIM = re.compile(
    rf"<({'|'.join(PARSER_BLACKLIST)})\b[^<>]*+(?<!/)>(?:[^<{{\[]++|\[(?!\[)|\{{(?![{{|]))*+(?!</\1)", re.IGNORECASE
)
_PADDING = re.compile(r"(?<=#)0+(?=\d)")  # Python refuses to read thousands of digits
_WORDINGS = re.compile(r"-\{(?!\{)(?:([A-Z;\- ]*)\|)?([^{}]*)\}-")
_VARIANT = re.compile(r"(?:^|;)(?:[^;]*=>)?\s*zh(?:-[a-zA-Z]+)?\s*:")
_QUALIFIER = re.compile(r"\s*\([^()]*\)$|, .*")
# While a page is walked, a link stands in the text as OPEN number CLOSE. XML cannot hold these characters.
_OPEN, _CLOSE, _BULLET = "\x01\x02\x04"
_EQUALS = "\x05"  # ends the name of a template's parameter
_MARKED_LINK = re.compile("\x01(\\d+)\x02")
_LISTED_LINK = re.compile('\x04[ "]*(?:[Tt]he |[Aa]n? )?\x01(\\d+)')
_ARTICLE = Target.ARTICLE  # an enum's member is slow to look up
_NO_PROSE = frozenset({
    "categorytree", "chem", "gallery", "graph", "hiero", "imagemap", "includeonly", "inputbox", "mapframe", "math",
    "ref", "references", "score", "source", "syntaxhighlight", "table", "templatedata", "timeline",
})  # fmt: skip
_UNPARSED_WITH_LINKS = frozenset({"gallery", "imagemap", "timeline"})
_LINE_BREAKS = frozenset({"blockquote", "br", "center", "dd", "div", "dt", "hr", "li", "p"})
# Templates that only lay out their parameters. In an infobox they hold much of the text.
_LAYOUTS = frozenset({"flatlist", "hlist", "nowrap", "plain list", "plainlist", "small", "ubl", "unbulleted list"})


class OverBudget(Exception):
    """The page took longer to tokenize than any sane page does."""


@dataclass(slots=True)
class Link:
    target: str
    anchor: str
    start: int = -1  # in the prose; -1 inside a template, table, caption or reference
    listed: bool = False  # it opens a list item, as the entries of a disambiguation page do


@dataclass
class Content:
    prose: str = ""
    links: list[Link] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    language_links: list[str] = field(default_factory=list)  # "fr:Oslo"
    facts: list[tuple[str, str, str]] = field(default_factory=list)  # infobox, attribute, one line of its value
    disambiguation: bool = False
    featured: bool = False


def without_qualifier(title: str) -> str:
    """`Oslo (band)` and `Oslo, Minnesota` both give `Oslo`."""
    return _QUALIFIER.sub("", title) or title


def read_wikitext(wikitext: str, site: Site, language: Language) -> Content:
    walker = _Walker(site, language)
    content = walker.content
    content.disambiguation = "__DISAMBIG__" in wikitext
    # A collection would be charged to the page, and its finalisers would swallow the interruption.
    with uncollected(), _budget():
        wikitext = _WORDINGS.sub(_first_wording, wikitext) if language.han_variants else wikitext
        wikitext = _STYLE.sub("", _SWITCH.sub("", wikitext))
        marked = walker.walk(wikitext if _VERBATIM.search(wikitext) else walker.flattened(wikitext))
    for number in _LISTED_LINK.findall(marked):
        content.links[int(number)].listed = True
    lines = (" ".join(line.split()) for line in marked.replace(_BULLET, "").split("\n"))
    pieces = _MARKED_LINK.split("\n\n".join(line for line in lines if line))
    prose, length = [pieces[0]], len(pieces[0])
    for number, following in zip(pieces[1::2], pieces[2::2], strict=True):
        link = content.links[int(number)]
        link.start = length
        prose += (link.anchor, following)
        length += len(link.anchor) + len(following)
    content.prose = "".join(prose)
    return content


def _first_wording(markup: re.Match[str]) -> str:
    """`-{zh-cn:鼠标;zh-tw:滑鼠}-` shows one of them. The flags H, T and - only set rules, and R shows all as it is."""
    flags, body = set(markup[1] or ""), markup[2]
    if flags & set("HT-"):
        return ""
    wordings = _VARIANT.split(body)
    return body if "R" in flags or len(wordings) == 1 else wordings[1].strip("; ")


@contextmanager
def uncollected() -> Iterator[None]:
    """Without the cyclic garbage collector, for work that makes many objects and no cycles."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@contextmanager
def _budget() -> Iterator[None]:
    def interrupt(*_: object) -> None:
        raise OverBudget

    previous = signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, PAGE_BUDGET_SECONDS, 0.1)
    try:
        yield
    except SystemError as error:  # how the C tokenizer sometimes passes the interruption on
        raise OverBudget from error
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


_OPENERS = frozenset({
    tokens.WikilinkOpen, tokens.TemplateOpen, tokens.ArgumentOpen, tokens.TagOpenOpen, tokens.ExternalLinkOpen,
    tokens.HTMLEntityStart, tokens.HeadingStart, tokens.CommentStart,
})  # fmt: skip
_SEPARATORS = frozenset({
    tokens.WikilinkSeparator, tokens.TemplateParamSeparator, tokens.ExternalLinkSeparator, tokens.TagAttrStart,
    tokens.TagCloseOpen, tokens.TagOpenClose,
})  # fmt: skip


def _template_name(written: str) -> str:
    return written.strip().lower().replace("_", " ").removeprefix("template:")


class _Walker:
    def __init__(self, site: Site, language: Language) -> None:
        self.content = Content()
        self._site = site
        self._trail = re.compile(language.link_trail)
        self._flat_link = re.compile(f"{_FLAT_LINK}((?:{language.link_trail})?)")
        self._disambiguation_template = re.compile(language.disambiguation_templates)
        self._featured_template = re.compile(language.featured_templates)
        self._is_infobox = re.compile(language.infobox_templates).fullmatch

    def flattened(self, wikitext: str) -> str:
        """With what its innermost markup shows in place of that markup."""
        wikitext = self._flat_link.sub(lambda link: self._link(*link.groups()), _COMMENT.sub("", wikitext))
        return _FLAT_TABLE.sub(" ", _FLAT_REFERENCE.sub(" ", _FLAT_TEMPLATE.sub(self._flat_template, wikitext)))

    def walk(self, wikitext: str) -> str:
        """The visible text, with its links marked. Links in hidden text are collected on the way."""
        stream = CTokenizer().tokenize(wikitext, 0, True)
        # Each open construct is a list of its parts, which its separators divide; a part is a list of strings.
        part: list[str] = []
        parts = [part]
        outer: list[list[list[str]]] = []
        text_token, link_close = tokens.Text, tokens.WikilinkClose
        for following, token in enumerate(stream, 1):
            kind = type(token)
            if kind is text_token:
                part.append(token["text"])
            elif kind in _SEPARATORS:
                parts.append(part := [])
            elif kind in _OPENERS:
                outer.append(parts)
                parts = [part := []]
            elif kind is tokens.HTMLEntityNumeric or kind is tokens.HTMLEntityHex:
                part.append("#" if kind is tokens.HTMLEntityNumeric else "x")
            elif kind is tokens.TemplateParamEquals:
                part.append(_EQUALS)
            elif kind is link_close:
                label = "".join(parts[1]) if len(parts) > 1 else None
                shown = self._link("".join(parts[0]), label, self._taken_trail(stream[following : following + 1]))
                parts = outer.pop()
                (part := parts[-1]).append(shown)
            elif (closed := self._close(kind, parts, outer)) is not None:
                parts = outer.pop()
                (part := parts[-1]).append(closed)
        return "".join(part)

    def _close(self, kind: type, parts: list[list[str]], outer: list[list[list[str]]]) -> str | None:
        """What a construct shows, or None if the token closes nothing. A hole is a space, to keep words apart."""
        if kind is tokens.TemplateClose:
            name = _template_name("".join(parts[0]))
            if self._is_infobox(name):
                self._infobox(name, parts[1:])
            elif name in _LAYOUTS and len(outer) > 1 and self._is_infobox(_template_name("".join(outer[-1][0]))):
                return "\n".join("".join(part) for part in parts[1:] if _EQUALS not in part)
            return self._banner(name)
        if kind is tokens.TagCloseClose:
            return self._tag("".join(parts[0]).lower(), "".join(parts[-2]))
        if kind is tokens.TagCloseSelfclose:
            return self._tag("".join(parts[0]).lower(), "")
        if kind is tokens.ExternalLinkClose:
            return "".join(parts[1]) if len(parts) > 1 else " "
        if kind is tokens.HTMLEntityEnd:
            return html.unescape(f"&{_PADDING.sub('', ''.join(parts[0]))};")
        if kind is tokens.HeadingEnd:
            return f"\n{''.join(parts[0])}\n"
        if kind is tokens.ArgumentClose:
            return " "
        return "" if kind is tokens.CommentEnd else None

    def _flat_template(self, template: re.Match[str]) -> str:
        name = _template_name(template[1])
        return template[0] if name in _LAYOUTS or self._is_infobox(name) else self._banner(name)

    def _banner(self, name: str) -> str:
        """A template shows nothing, and may say what kind of page it is on."""
        self.content.disambiguation |= bool(self._disambiguation_template.fullmatch(name))
        self.content.featured |= bool(self._featured_template.fullmatch(name))
        return " "

    def _unmarked(self, text: str) -> str:
        return _MARKED_LINK.sub(lambda mark: self.content.links[int(mark[1])].anchor, text).replace(_BULLET, "")

    def _infobox(self, name: str, parameters: list[list[str]]) -> None:
        for parameter in parameters:
            attribute, _, value = self._unmarked("".join(parameter)).partition(_EQUALS)
            lines = (" ".join(line.split()) for line in value.split("\n"))
            self.content.facts += [(name, attribute.strip().lower(), line) for line in lines if line]

    def _tag(self, name: str, body: str) -> str:
        if name in _UNPARSED_WITH_LINKS:
            self.walk(self._unmarked(body).replace("<", " "))
        if name in _NO_PROSE:
            return " "
        if name in _LINE_BREAKS:
            return f"\n{_BULLET if name == 'li' else ''}{body}\n" if body or name != "li" else f"\n{_BULLET}"
        return body

    def _taken_trail(self, following: list[Any]) -> str:
        """The letters that join a link's anchor, which leave the token after it."""
        if following and type(token := following[0]) is tokens.Text and (trail := self._trail.match(token["text"])):
            token["text"] = token["text"][trail.end() :]
            return trail[0]
        return ""

    def _link(self, written: str, label: str | None, trail: str) -> str:
        kind, title = self._site.target(written)
        if kind is not _ARTICLE and kind is not Target.OTHER:
            if kind is Target.CATEGORY and title:
                self.content.categories.append(title)
            elif kind is Target.LANGUAGE and not title.endswith(":"):
                self.content.language_links.append(title)
            return f" {trail}"
        if not (shown := label):
            written = written.strip().removeprefix(":")
            shown = written if label is None else without_qualifier(written)
        if kind is not _ARTICLE:
            return shown + trail
        if not (anchor := " ".join((shown if shown.isprintable() else self._unmarked(shown)).split())):
            return f" {trail}"
        links = self.content.links
        links.append(Link(title, anchor + trail))
        mark = f"{_OPEN}{len(links) - 1}{_CLOSE}"
        return mark if anchor == shown else f"{' ' * shown[0].isspace()}{mark}{' ' * shown[-1].isspace()}"
