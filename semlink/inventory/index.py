"""A finished inventory, as linking reads it. Concepts, aliases, senses and words are known by their rows."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from semlink.arrays import MISSING, Floats, Ints, find, pick
from semlink.inventory.columns import Columns
from semlink.inventory.identity import OWN_SOURCE, durable_id
from semlink.inventory.lexicon import Lexicon
from semlink.inventory.manifest import Manifest
from semlink.languages import language
from semlink.wiki.site import Site


class Index:
    """`index.sql` defines each table's columns."""

    def __init__(self, inventory: Path) -> None:
        self.inventory = inventory
        self.manifest = Manifest.read(inventory)
        self.language = language(self.manifest.language)
        folder = inventory / "index"
        self.phrases = Columns(folder, "phrases")
        self.lexicon = Lexicon(self.phrases)
        self.aliases = Columns(folder, "aliases")
        self.senses = Columns(folder, "senses")
        self.sense_sources = Columns(folder, "sense_sources")
        self.concepts = Columns(folder, "concepts")
        self.titles = Columns(folder, "titles")
        self.names = Columns(folder, "names")
        self.descriptors = Columns(folder, "descriptors")
        self.inlinks = Columns(folder, "inlinks")
        self.words = Columns(folder, "words")
        self.contexts = Columns(folder, "contexts")
        self.leads = Columns(folder, "leads")
        self.given_names = Columns(folder, "given_names")
        self.generated = Columns(folder, "generated")
        self.hidden: Ints = np.empty(0, dtype=np.int64)  # concepts that training has withheld
        self.withheld = MISSING  # the article that training is scoring, whose text is not to be read

    def word_rows(self, lemmas: Ints) -> Ints:
        return find(self.words["key"], lemmas)

    def word_idf(self, rows: Ints) -> Floats:
        return self.idf(pick(self.words["documents"], rows))

    def idf(self, documents: Ints) -> Floats:
        weights: Floats = np.log((max(self.manifest.counts["articles"], 1) + 2) / (documents + 1)).clip(0.1)
        return weights

    def titled(self, titles: list[str]) -> Ints:
        """The row of each title's concept, through redirects. The wiki's concept comes before the user's own."""
        site = Site(capitalises=self.manifest.capitalises)
        rows = []
        for source, written in ((self.manifest.wiki, map(site.title, titles)), (OWN_SOURCE, titles)):
            keys = np.array([durable_id(source, title) for title in written], dtype=np.int64)
            rows.append(pick(self.titles["concept"], find(self.titles["key"], keys), -1))
        return np.where(rows[0] >= 0, *rows)

    def current(self, ids: Ints) -> Ints:
        """Each durable id's concept today: another one if its title now redirects, and itself if it is unknown."""
        rows = pick(self.titles["concept"], find(self.titles["key"], ids), MISSING)
        return np.where(rows == MISSING, ids, pick(self.concepts["id"], rows))

    def titles_of(self, concepts: Ints) -> list[str]:
        return self.concepts.texts("title", concepts)


@lru_cache(maxsize=2)
def open_index(inventory: Path) -> Index:
    """One index a process, so that workers can be handed a path."""
    return Index(inventory)
