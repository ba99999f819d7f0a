import bz2
import gzip
import lzma

import pytest
from helpers import dump_xml

from semlink.errors import InputError
from semlink.wiki.dump import read_pages, read_site

XML = dump_xml({"Oslo": "Blå [[city]]", "Talk:Oslo": "", "Christiania": "#redirect [[Oslo#Name]]"}).encode()


def pages(tmp_path, data):
    (path := tmp_path / "dump").write_bytes(data)
    return list(read_pages(path, lambda amount: None))


@pytest.mark.parametrize(
    "stored",
    [
        XML,
        bz2.compress(XML),
        bz2.compress(XML[:150]) + bz2.compress(XML[150:]),
        gzip.compress(XML),
        lzma.compress(XML),
        XML.decode().encode("utf-16"),
    ],
    ids=["plain", "bz2", "multistream", "gzip", "xz", "utf-16"],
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
        (XML[:-20], 'cut short .* after the page "Talk:Oslo"'),
        (bz2.compress(XML)[:-30], "cut short"),
        (gzip.compress(XML)[:-30], "cut short"),
        (b"<html><body>404</body></html>", "not a MediaWiki export"),
        (b"title,id", "not valid XML"),
    ],
    ids=["empty", "xml", "bz2", "gzip", "html", "csv"],
)
def test_a_bad_dump_is_named(tmp_path, stored, message):
    with pytest.raises(InputError, match=message) as error:
        pages(tmp_path, stored)
    assert str(tmp_path / "dump") in str(error.value)
