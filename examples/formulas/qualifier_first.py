# template: t_fd1
"""A title's qualifier stands just before the mention, as in "the band Kestrel"."""


def ground(document):
    for mention in document.mentions:
        before = document.text[max(mention.start - 40, 0) : mention.start].lower().split()[-1:]
        for candidate in mention.candidates:
            if before and candidate.title.endswith(f"({before[0]})"):
                yield candidate, 1.0
