from licet.indexer import Sentence, interpret


def reading_of(*texts, **place):
    """Read the last text, in a document that the others open."""
    return interpret([*map(Sentence, texts[:-1]), Sentence(texts[-1], **place)])[-1]


def forms(reading):
    return {(claim.topic, claim.stance, claim.party) for claim in reading.claims}
