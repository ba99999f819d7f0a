import bz2
import gzip
import io
import lzma
import threading
import tracemalloc
from random import Random

import py7zr
import pytest
from helpers import dump_xml
from xopen import xopen

from semlink.errors import InputError
from semlink.wiki import dump, markup
from semlink.wiki.dump import read_pages, read_site

XML = dump_xml({"Oslo": "Blå [[city]]", "Talk:Oslo": "", "Christiania": "#redirect [[Oslo#Name]]"}).encode()


def pages(tmp_path, data, if_cut=None):
    (path := tmp_path / "dump").write_bytes(data)
    return list(read_pages(path, lambda amount: None, if_cut))


@pytest.mark.parametrize("compress", [bytes, bz2.compress, gzip.compress, lzma.compress])
def test_progress_counts_the_stored_bytes(tmp_path, compress):
    (path := tmp_path / "dump").write_bytes(
        compress(dump_xml({"Noise": Random(0).randbytes(1_000_000).hex()}).encode())
    )
    list(read_pages(path, (amounts := []).append))
    assert sum(amounts) == pytest.approx(path.stat().st_size, rel=0.01)
    assert max(amounts) < 0.6 * sum(amounts)


def zstd(data):
    with xopen(stored := io.BytesIO(), "wb", format="zst", threads=0) as file:
        file.write(data)
    return stored.getvalue()


def seven_zip(members, **options):
    filters = [{"id": py7zr.FILTER_LZMA2, "preset": 1}] if not options else None
    with py7zr.SevenZipFile(stored := io.BytesIO(), "w", filters=filters, **options) as archive:
        for name, data in members.items():
            archive.writestr(data, name)
    return stored.getvalue()


@pytest.mark.parametrize(
    "stored",
    [
        XML,
        bz2.compress(XML),
        bz2.compress(XML[:150]) + bz2.compress(XML[150:]),
        gzip.compress(XML),
        lzma.compress(XML),
        zstd(XML),
        seven_zip({"wiki_pages_current": XML}),
        seven_zip({"titles.txt": b"Oslo", "wiki/history.xml": XML, "index.html": b"<html>"}),
        XML.decode().encode("utf-16"),
        b"\xef\xbb\xbf<?xml version='1.0'?><!-- saved -->\r\n" + XML,
        b"<?xml version='1.0' encoding='windows-1252'?>" + XML.decode().encode("cp1252"),
    ],
    ids=["plain", "bz2", "multistream", "gzip", "xz", "zstd", "7z", "7z of several", "utf-16", "bom", "cp1252"],
)
def test_every_form_gives_the_same_pages(tmp_path, stored):
    assert pages(tmp_path, stored) == [
        ("Oslo", 0, 1, None, "Blå [[city]]"),
        ("Talk:Oslo", 1, 2, None, ""),
        ("Christiania", 0, 3, "Oslo#Name", "#redirect [[Oslo#Name]]"),
    ]


def test_the_last_revision_counts_even_if_empty(tmp_path):
    history = (
        "<mediawiki><page><title>A</title><revision><text>old</text></revision>"
        "<revision>{}</revision></page></mediawiki>"
    )
    assert pages(tmp_path, history.format("<text>new</text>").encode())[0].text == "new"
    assert pages(tmp_path, history.format("<text/>").encode())[0].text == ""


def test_the_site_comes_from_siteinfo(tmp_path):
    info = (
        "<siteinfo><base>https://w.example/Main</base><case>case-sensitive</case>"
        '<namespaces><namespace key="6">Datei</namespace></namespaces></siteinfo>'
    )
    (path := tmp_path / "dump").write_text(dump_xml({"a": ""}, info))
    site = read_site(path)
    assert (site.host, site.language, site.capitalises, site.namespace("datei:x")) == ("w.example", "en", False, 6)


@pytest.mark.parametrize(
    ("stored", "message"),
    [
        (b"", "is empty"),
        (XML[:-20], 'cut short after the page "Talk:Oslo".* --keep-truncated'),
        (bz2.compress(XML)[:-30], "cut short"),
        (gzip.compress(XML)[:-30], "cut short"),
        (b"<html><body>404</body></html>", "not a MediaWiki export"),
        (b"title,id", "not valid XML"),
        (seven_zip({"a.xml": XML})[:-30], "cut short or damaged"),
        (seven_zip({"a.xml": XML, "b.xml": XML}), "holds 2 XML files"),
        (seven_zip({"a.xml": XML}, password="x"), "is encrypted"),
        (XML.replace(b"<id>2", b"<id>" + b"9" * 19), 'has the id "9+", .*after the page "Oslo"'),
        (XML.replace(b"Talk:Oslo", b"x" * 2_001), "<title> of more than 2,000 characters"),
        (b"<mediawiki>" + b"<a>" * 100, "more than 100 deep"),
        (b'<!DOCTYPE m [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><mediawiki>&b;</mediawiki>', 'XML entity "a"'),
        (b'<!DOCTYPE m [<!ENTITY a SYSTEM "dump">]><mediawiki>&a;</mediawiki>', 'XML entity "a"'),
    ],
    ids=[
        "empty",
        "xml",
        "bz2",
        "gzip",
        "html",
        "csv",
        "7z",
        "two in 7z",
        "locked 7z",
        "id",
        "title",
        "depth",
        "entity",
        "external entity",
    ],
)
def test_a_bad_dump_is_named(tmp_path, stored, message):
    with pytest.raises(InputError, match=message) as error:
        pages(tmp_path, stored)
    assert str(tmp_path / "dump") in str(error.value)


@pytest.mark.parametrize("minor", range(3, 12))
def test_every_schema_marks_its_redirects_and_namespaces(tmp_path, minor):
    ns = "<ns>1</ns>" * (minor >= 6)
    marker = "" if minor < 4 else "<redirect/>" if minor < 6 else '<redirect title="B"/>'
    slot = "<content><role>other</role><text>{}</text></content>" * (minor == 11)
    xml = (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.{minor}/"><page><title>Talk:A</title>{ns}<id>7</id>'
        f"{marker}<revision><id>8</id><contributor><id>9</id></contributor><text>#REDIRECT [[B]]</text>{slot}"
        "</revision></page></mediawiki>"
    )
    assert pages(tmp_path, xml.encode()) == [("Talk:A", 1, 7, "B", "#REDIRECT [[B]]")]


NOISE = {f"P{number}": Random(number).randbytes(2_000).hex() for number in range(100)}


@pytest.mark.parametrize("pack", [bytes, lambda data: bz2.compress(data, 1), gzip.compress, lzma.compress, zstd])
def test_the_whole_pages_of_a_cut_file_are_kept_on_request(tmp_path, pack):
    stored, told = pack(dump_xml(NOISE).encode()), []
    kept = pages(tmp_path, stored[: len(stored) * 3 // 4], lambda: told.append(True))
    assert [(page.title, page.text) for page in kept] == list(NOISE.items())[: len(kept)]
    assert (45 < len(kept) < 76, told) == (True, [True])
    with pytest.raises(InputError, match=f'cut short after the page "{kept[-1].title}"'):
        pages(tmp_path, stored[: len(stored) * 3 // 4])


def test_damage_is_not_taken_for_an_early_end(tmp_path):
    with pytest.raises(InputError, match='not valid XML after the page "P49"'):
        pages(tmp_path, dump_xml(NOISE).replace("P50", "<").encode(), lambda: None)
    (stored := bytearray(seven_zip({"a.xml": dump_xml(NOISE).encode()})))[100_000] ^= 1
    with pytest.raises(InputError, match=r"damaged|not valid XML"):
        pages(tmp_path, stored, lambda: None)


def test_progress_adds_up_to_the_file_and_a_glance_leaves_no_thread(tmp_path):
    (path := tmp_path / "a.7z").write_bytes(seven_zip({"a.xml": dump_xml(NOISE).encode()}))
    threads, steps = threading.active_count(), []
    assert read_site(path).language == "en"
    assert threading.active_count() == threads
    assert len(list(read_pages(path, steps.append))) == len(NOISE)
    assert sum(steps) == pytest.approx(path.stat().st_size, rel=0.01)


@pytest.mark.parametrize(
    ("head", "filler", "message"),
    [
        (b"<page><revision><text>", b"x", "revision of more than 3,000,000 bytes"),
        (b"<page>", b"<a" + b" " * 60 + b"/>", "revision of more than 3,000,000 bytes"),
        (b"", b"<page>" + b" " * 9_987 + b"</page>", "expands more than 500 times"),
    ],
    ids=["text", "elements", "pages"],
)
def test_a_bomb_is_refused_in_little_memory(tmp_path, monkeypatch, head, filler, message):
    monkeypatch.setattr(dump, "MAX_REVISION_BYTES", 3_000_000)
    monkeypatch.setattr(dump, "MAX_EXPANSION", 10**6 if head else 500)
    monkeypatch.setattr(markup, "MAX_PAGE_CHARACTERS", 1_000)
    stored = zstd(b"<mediawiki>" + head + filler * (20_000_000 // len(filler)))
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=message):
            pages(tmp_path, stored)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()
