"""Documents with their gold labels. Linking reads documents without them."""

from typing import Any, Self

from pydantic import StrictInt, StrictStr, model_validator

from semlink.text.documents import Document, DocumentOf, GivenMention


class GoldMention(GivenMention):
    concept: str | None = None
    other_concepts: tuple[str, ...] = ()
    cluster: StrictStr | StrictInt | None = None

    @model_validator(mode="before")
    @classmethod
    def _split_a_list(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and isinstance(titles := fields.get("concept"), list):
            return fields | {"concept": next(iter(titles), None), "other_concepts": tuple(titles[1:])}
        return fields

    @property
    def labelled(self) -> bool:
        """A null concept is NIL, and an absent one is unlabelled."""
        return "concept" in self.model_fields_set

    @property
    def concepts(self) -> tuple[str, ...]:
        """Every right title, `concept` first."""
        return () if self.concept is None else (self.concept, *self.other_concepts)

    @property
    def entity(self) -> tuple[str, str] | None:
        """What the mention denotes, where that is known."""
        if self.concept is not None:
            return "concept", self.concept
        return None if self.cluster is None else ("cluster", str(self.cluster))


class GoldDocument(DocumentOf[GoldMention]):
    def unlabelled(self, *, spans: bool = True) -> Document:
        """What the linker may see."""
        given = [GivenMention(start=one.start, end=one.end, candidates=one.candidates) for one in self.mentions or ()]
        return Document.model_validate(dict(self) | {"mentions": given if spans else None})


class TextlessDocument(GoldDocument):
    """Stand-off labels whose text is elsewhere. They can be scored, but not linked."""

    text: str = ""

    @model_validator(mode="after")
    def _check(self) -> Self:
        for number, mention in enumerate(self.mentions or (), 1):
            if not 0 <= mention.start < mention.end:
                raise ValueError(f"mention {number} (start {mention.start}, end {mention.end}) ends before it starts")
        return self
