"""Documents with their gold labels. Linking reads documents without them."""

from pydantic import StrictInt, StrictStr

from semlink.text.documents import DocumentOf, GivenMention


class GoldMention(GivenMention):
    concept: str | None = None
    cluster: StrictStr | StrictInt | None = None

    @property
    def labelled(self) -> bool:
        """A null concept is NIL, and an absent one is unlabelled."""
        return "concept" in self.model_fields_set

    @property
    def entity(self) -> tuple[str, str] | None:
        """What the mention denotes, where that is known."""
        if self.concept is not None:
            return "concept", self.concept
        return None if self.cluster is None else ("cluster", str(self.cluster))


class GoldDocument(DocumentOf[GoldMention]):
    pass
