"""A quick check that text is English."""

import re
from itertools import filterfalse

from licet.indexer.errors import LicetError
from licet.indexer.reading.vocabulary import known_words, word_set
from licet.indexer.records import Document

_SAMPLE_LENGTH = 2_000
_SAMPLE_SENTENCES = 60
_WORD = re.compile(r"[^\W\d_]+")
_NO_WORD = re.compile(r"[@/0-9](?:(?<=@)|(?<=//)|(?<=[0-9])[a-fA-F])")  # An address, or a hash.
_OTHER_SCRIPT = re.compile(r"[\u0370-\u1dff\u3040-\u9fff\uac00-\ud7af]")
_IDEOGRAPH_WEIGHT = 2  # One says about as much as several letters.
_MIN_SIGNS = 3  # Foreign and unknown words, before a text is called foreign.
# These also stand inside names.
_PARTICLES = word_set("van von de der den du la le los las del da di della dos y al el te zu et")
_ENGLISH = word_set("""
    the of and to or you that this is are be by with any not shall may must your from it its have
    has which we our such under if at all these they he she his her were been would can
""")
# Function words of German, Dutch, French, Spanish, Portuguese, Italian, the Nordic languages and
# Polish that are not also English words.
FOREIGN_WORDS = word_set("""
    der das dem den des ein eine einer einen einem eines und oder nicht ist sind wird werden sie wir
    ich für mit von zu zur zum auf aus bei nach auch nur kein keine darf dürfen kann muss diese
    dieser dieses ohne sich im wenn dass über durch jede alle
    de het een en van niet geen zijn wordt worden voor op te aan dat deze dit uw je wij zij hij ik
    ook naar bij uit om er maar heeft hebben zonder kan moet mag zal werd als nog wel
    le la les un une du et ou est sont ne pas vous nous il elle ce cette ces dans pour sur avec sans
    que qui au aux être peut doit tout toute aucune votre sa ses leur à
    el los las una del y es está se por para con su sus usted puede este esta como lo al ni más
    não os da dos um uma em é você ao pelo pela
    di che gli della delle è può questo questa nel sono
    och att är inte och på av för og ikke til af det som
    nie jest się oraz lub że
""")


def is_english(text: str) -> bool:
    """Whether `text` can be taken for English. Short or doubtful text can."""
    text = text[:_SAMPLE_LENGTH].replace(" et al", "")
    if _NO_WORD.search(text):
        text = " ".join(filterfalse(_NO_WORD.search, text.split()))
    written = _WORD.findall(text)
    words = [word.lower() for word in written]
    english = sum(word in _ENGLISH for word in words)
    if english * 5 >= len(words):
        return True
    if not text.isascii() and _is_mostly_other_script(text, words):
        return english >= 2 and english * 10 >= len(words)
    # Names are capitalised, so the evidence is the words in lower case, if there is any case.
    plain = words if text.isupper() else words[:1] + [w for w in written[1:] if w.islower()]
    foreign = FOREIGN_WORDS.intersection(plain)
    if len(foreign) <= english or sum(word not in _PARTICLES for word in plain) * 4 < len(words):
        return True
    content = {word for word in plain if len(word) > 2} - foreign
    unknown = content - known_words()
    if text.isupper():  # Here any unknown word may be a name, and any short one an acronym.
        return sum(len(word) > 2 for word in foreign - _PARTICLES) < 2 + english or not unknown
    if len(foreign - _PARTICLES) >= 2 + english:
        return False
    return len(unknown) * 2 < len(content) or len(foreign) + len(unknown) < _MIN_SIGNS


def _is_mostly_other_script(text: str, words: list[str]) -> bool:
    letters = _OTHER_SCRIPT.findall(text)
    weight = sum(_IDEOGRAPH_WEIGHT if letter > "\u3000" else 1 for letter in letters)
    return weight >= 8 and weight * 2 > sum(map(len, words))


def require_english(document: Document) -> None:
    """Refuse a document that is mostly in another language."""
    step = len(document.sentences) // _SAMPLE_SENTENCES + 1
    sample = [sentence.text[:_SAMPLE_LENGTH] for sentence in document.sentences[::step]]
    foreign = sum(len(text) for text in sample if not is_english(text))
    # Two thirds, so that a license with a translation beside it is still read.
    if foreign * 3 > sum(map(len, sample)) * 2:
        raise LicetError(
            f"{document.name} does not seem to be in English.",
            "licet reads the terms of English text only; give it an English version.",
        )
