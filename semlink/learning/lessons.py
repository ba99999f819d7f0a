"""The documents to learn from and those to score each epoch on, from labelled files or from the wiki itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from semlink.arrays import batches
from semlink.errors import InputError
from semlink.evaluation.gold import GoldDocument
from semlink.evaluation.reading import read_gold
from semlink.inventory.withholding import Article
from semlink.learning.articles import draw_articles
from semlink.learning.copies import without_copies
from semlink.learning.repeats import Names, label_repeats
from semlink.linker.batching import BATCH_CHARACTERS
from semlink.progress import Progress
from semlink.workers import Workers

ARTICLES, THESIS_ARTICLES = 2_000, 600  # the thesis learns from 500, and develops on 100
DEVELOPMENT_SHARE = 1 / 6
MOST_DEVELOPMENT_DOCUMENTS = 200


@dataclass(frozen=True)
class Syllabus:
    labelled: Sequence[Path] = ()  # not the inventory's articles; without any, the wiki's own links are the labels
    development: Sequence[Path] = ()
    articles: int | None = None
    hidden_share: float = 0
    seed: int = 0
    texts: Path | None = None  # of stand-off labels


@dataclass(frozen=True)
class Lessons:
    training: list[GoldDocument]
    development: list[GoldDocument]
    articles: dict[str, Article]  # by id, for the documents that are in the inventory

    @staticmethod
    def gathered(inventory: Path, syllabus: Syllabus, progress: Progress, *, thesis: bool) -> "Lessons":
        development = read_gold(syllabus.development, progress, texts=syllabus.texts)
        if not syllabus.labelled:
            count = syllabus.articles or (THESIS_ARTICLES if thesis else ARTICLES)
            with progress.stage("Drawing articles"):
                drawn = draw_articles(
                    inventory, count, syllabus.seed, thesis=thesis, hidden_share=syllabus.hidden_share
                )
            return _divided([one for one, _ in drawn], development, {one.name: article for one, article in drawn})
        if syllabus.articles or syllabus.hidden_share:
            raise InputError("--articles and --hide are for learning from the wiki. Omit them, or the labelled files.")
        documents = read_gold(syllabus.labelled, progress, texts=syllabus.texts)
        return _divided(
            documents if development else Random(syllabus.seed).sample(documents, len(documents)), development, {}
        )

    def with_repeats(self, inventory: Path, pool: Workers, *, thesis: bool) -> list[tuple[GoldDocument, Names]]:
        work = batches(((document, len(document.text)) for document in self.training), BATCH_CHARACTERS)
        return [item for some in pool.map(partial(label_repeats, inventory, thesis=thesis), work) for item in some]


def _divided(
    documents: list[GoldDocument], development: Sequence[GoldDocument], articles: dict[str, Article]
) -> Lessons:
    """A development document, or a near copy of one, is never learned from."""
    if not development:
        documents = without_copies(documents)
        held = min(int(DEVELOPMENT_SHARE * len(documents)), MOST_DEVELOPMENT_DOCUMENTS)
        return Lessons(documents[held:], documents[:held], articles)
    texts = {document.text for document in development}
    training = [one for one in without_copies([*development, *documents]) if one.text not in texts]
    if not training:
        raise InputError("Every training document is also a development document. Give --dev other documents.")
    return Lessons(
        training, list(development), {one.name: articles[one.name] for one in training if one.name in articles}
    )
