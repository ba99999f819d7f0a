"""More labels for linked wiki text, where editors link only the first mention of a concept (thesis §8.2)."""

from collections import Counter, defaultdict
from pathlib import Path

from semlink.arrays import MISSING
from semlink.evaluation.gold import GoldDocument, GoldMention
from semlink.inventory.index import open_index
from semlink.mentions.finding import find_mentions
from semlink.text.light import analyse

MOST_REPEATS = 2  # of one form, so that a page's main subject does not outweigh the rest

Names = dict[tuple[str, str], tuple[str, bool]]  # an entity's name of several words, and whether it is a person's


def label_repeats(
    inventory: Path, documents: list[GoldDocument], *, thesis: bool = False
) -> list[tuple[GoldDocument, Names]]:
    """A repeat, a surname or an acronym takes the label of the one mention that it can stand for.

    The thesis labels every repeat of a lemma, and nothing else.
    """
    return [_label(inventory, document, thesis) for document in documents]


def _label(inventory: Path, document: GoldDocument, thesis: bool) -> tuple[GoldDocument, Names]:
    index = open_index(inventory)
    given = document.mentions or []
    mentions = find_mentions(analyse(document.text, index.language), given, index)
    names: Names = {}
    same: dict[tuple[str, bool], dict[object, GoldMention | None]] = defaultdict(dict)
    fuller: dict[tuple[str, bool], dict[object, GoldMention | None]] = defaultdict(dict)
    for at, form in enumerate(mentions.forms):
        if (place := mentions.given[at]) != MISSING:
            gold, name = given[place], bool(mentions.name[at])
            same[form.lemma, name][gold.entity] = gold
            if name and form.words > 1 and gold.entity:
                names.setdefault(gold.entity, (mentions.texts[at], bool(mentions.person[at])))
    for at, form in enumerate(mentions.forms):
        short = form.head if mentions.person[at] else form.initials if len(form.initials) > 2 else ""
        if short and mentions.name[at] and not thesis:
            fuller[short, True] |= same.get((form.lemma, True)) or {form.lemma: None}
    added = []
    used: Counter[str] = Counter()
    for at, form in enumerate(mentions.forms):
        key = form.acronym or form.lemma, bool(mentions.name[at])
        sources = list((same.get(key) or fuller.get(key) or {}).values())
        if (
            mentions.given[at] == MISSING
            and len(sources) == 1
            and sources[0]
            and (thesis or used[form.lemma] < MOST_REPEATS)
        ):
            used[form.lemma] += 1
            added.append(
                sources[0].model_copy(update={"start": int(mentions.starts[at]), "end": int(mentions.ends[at])})
            )
    return document.model_copy(update={"mentions": given + added}), names
