import pytest

from licet.indexer.errors import LicetError
from licet.indexer.reading import is_english, require_english, split_text
from licet.indexer.records import Document

FOREIGN = [
    "Die Weitergabe der Software ist nicht gestattet.",
    "Sie dürfen die Software nicht vermieten.",
    "Der Lizenznehmer darf das Programm kopieren.",
    "Vous ne pouvez pas louer le logiciel.",
    "Le logiciel est fourni sans garantie.",
    "El usuario no puede vender el programa.",
    "Queda prohibida la reproducción total o parcial de esta obra.",
    "U mag de software niet verhuren.",
    "De gebruiker betaalt de kosten.",
    "Non è consentito copiare il software.",
    "Вы не можете продавать программу Acme.",
    "您不得出租本软件。",
    "DIE SOFTWARE WIRD OHNE JEDE GARANTIE BEREITGESTELLT.",
]


@pytest.mark.parametrize("text", FOREIGN)
def test_one_foreign_sentence_is_caught(text):
    assert not is_english(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "???",
        "No commercial use.",
        "NO WARRANTY, EXPRESS OR IMPLIED.",
        "ACME SA DISCLAIMS MAC OS WARRANTIES.",
        "Licensee pays de minimis fees pro rata, mutatis mutandis, inter alia.",
        "Jan van der Berg, Maria de la Cruz, Ernst von Dach, Luc Le Roux, José dos Santos",
        "Copyright 2020 Иван Петров. All rights reserved.",
        "Copyright (c) Uwe Kranich <uwe@beispiel.de>",
        "Whisk eggs, sugar, saffron.",
    ],
)
def test_english_names_and_doubtful_text_pass(text):
    assert is_english(text)


def test_a_foreign_document_is_refused_but_a_bilingual_one_is_not():
    foreign = " ".join(FOREIGN[:3])
    english = "You may not pass the software on. You may not rent it. You may copy the program."
    require_english(Document("both", "", split_text(f"{foreign}\n\n{english}")))
    with pytest.raises(LicetError, match=r"de\.txt does not seem to be in English"):
        require_english(Document("de.txt", "", split_text(foreign)))


def test_a_hash_is_no_foreign_word():
    assert is_english("Version: da8e2a54b919557b816b1c2beb432ccb766f7ce0 License: MIT")
