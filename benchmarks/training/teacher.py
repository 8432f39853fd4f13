"""Tag ready-made words with spaCy: JSON lists of words in, JSON lists of tags out, one a line.

This file runs in an environment that has spaCy and `en_core_web_sm`, and need not have licet.
"""

import json
import sys

import spacy
from spacy.tokens import Doc

if __name__ == "__main__":
    unused = ["parser", "ner", "lemmatizer", "attribute_ruler", "senter"]
    pipeline = spacy.load("en_core_web_sm", exclude=unused)
    documents = (Doc(pipeline.vocab, words=json.loads(line)) for line in sys.stdin)
    for document in pipeline.pipe(documents, batch_size=64):
        print(json.dumps([token.tag_ for token in document]))
