"""The best answers that the mentions and candidates allow (thesis §9.1.2)."""

from collections.abc import Sequence

from semlink.evaluation.answers import Answer, Answers
from semlink.evaluation.gold import GoldDocument
from semlink.evaluation.titles import Titles
from semlink.linker.transient import Considered


def upper_bound(
    gold: Sequence[GoldDocument], considered: Sequence[Sequence[Considered]], titles: Titles, *, shared: bool
) -> Answers:
    """With `shared`, a mention can take the candidate of any other in its document."""
    resolved = titles.resolve(title for one in gold for mention in one.mentions or () for title in mention.concepts)
    ids = titles.of_ids(list(resolved))
    resolved |= ids
    answers: Answers = []
    for document, mentions in zip(gold, considered, strict=True):
        found = {(one.start, one.end): one.titles for one in mentions if not one.is_context}
        anywhere = {title for one in mentions for title in one.titles} if shared else set()
        answers.append([])
        for mention in document.mentions or ():
            if (own := found.get((mention.start, mention.end))) is None:
                continue
            span = mention.start, mention.end
            # A NIL answer joins its gold entity, even where it is wrong.
            cluster = repr(mention.entity) if mention.entity else None
            if right := [label for label in mention.concepts if resolved[label] in own or resolved[label] in anywhere]:
                answers[-1].append(Answer(*span, resolved[right[0]], None, right[0] if right[0] in ids else None))
            else:
                answers[-1].append(Answer(*span, own[0] if own and mention.concepts else None, cluster))
    return answers
