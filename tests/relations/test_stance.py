"""Who may, must and must not do what. The sentences are model-written."""

import pytest

from tests.relations.shortcuts import about, stances, triples_of


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("You may not lend the Kit.", "lend"),
        ("YOU MUST NOT LEND THE KIT.", "lend"),
        ("You can't lend the Kit.", "lend"),
        ("Customer will never lend the Kit.", "lend"),
        ("You agree not to lend the Kit.", "lend"),
        ("You agree not to directly or indirectly lend the Kit.", "lend"),
        ("Licensee is forbidden from lending the Kit.", "lending"),
        ("Licensee shall refrain from lending the Kit.", "lending"),
        ("You are not, under any circumstances, allowed to lend the Kit.", "lend"),
        ("You have no right to lend the Kit.", "lend"),
        ("You waive any right to lend the Kit.", "lend"),
        ("You may neither rent nor lend the Kit.", "lend"),
        ("You may run the Kit but not lend it.", "lend"),
        ("You shall not rent the Kit, nor may you lend it.", "lend"),
        ("Under no circumstances may you lend the Kit.", "lend"),
        ("No portion of the Kit may be copied.", "copied"),
        ("No file edited or built by you may be sold.", "sold"),
        ("Neither the name of A. B. Lee nor its logo may be used in adverts.", "used"),
        ("Lending the Kit is strictly prohibited.", "lending"),
        ("Resale of the Kit is not allowed.", "resale"),
        ("The right to lend the Kit is expressly prohibited.", "lend"),
        ("The Kit is not to be sold.", "sold"),
        ("You may on no account lend the Kit.", "lend"),
        ("You are not at any time allowed to lend the Kit.", "lend"),
        ("You may do anything with the Kit except sell it.", "sell"),
        ("You may do anything with the Kit but sell it.", "sell"),
        ("Do not lend the Kit.", "lend"),
        ("If you reject these terms, do not install the Kit.", "install"),
        ("Nothing in this License grants you the right to lend the Kit.", "lend"),
        ("Nothing here shall be construed as granting a license to lend the Kit.", "lend"),
        ("This License does not grant permission to use our logo.", "use"),
        ("This License does not allow you to lend the Kit.", "lend"),
        ("No right or license is granted to lend the Kit.", "lend"),
        ("You may not, and may not permit others to, rent or lend the Kit.", "lend"),
        ("You shall not, directly or indirectly, (i) rent it or (ii) lend it.", "lend"),
        ("You may not use the Kit to build a rival, to spam, or to harass anyone.", "harass"),
        ("You may not erase notices that you are asked to keep, or sell the Kit.", "sell"),
        ("We grant you a license, without the right to sublicense, to run it.", "sublicense"),
        ("We grant you a license (without the right to sublicense) to run it.", "sublicense"),
        ("You may copy the Kit provided that you do not sell it.", "sell"),
        ("No resale.", "resale"),
        ("Not for commercial use.", "commercial"),
    ],
)
def test_a_prohibition_never_reads_as_a_permission(text, word):
    found = stances(triples_of(text), word)
    assert ("must-not") in found
    assert "may" not in found


@pytest.mark.parametrize(
    ("text", "word", "stance"),
    [
        ("You may lend the Kit.", "lend", "may"),
        ("You are free to lend the Kit.", "lend", "may"),
        ("Acme grants you a limited right to run the Kit.", "run", "may"),
        ("We grant you a license, without the right to rent, to run it.", "run", "may"),
        ("Nothing here limits your right to quote the manual.", "quote", "may"),
        ("You may run it anywhere, including but not limited to ships.", "run", "may"),
        ("License to copy it is granted by the author.", "copy", "may"),
        ("You grant us a license to host your photos.", "host", "may"),
        ("We reserve the right to close your account.", "close", "may"),
        ("We may, at our sole discretion, close your account.", "close", "may"),
        ("Your data may be shared with advertisers.", "shared", "may"),
        ("Either party may end this Agreement.", "end", "may"),
        ("Neither party may transfer this Agreement.", "transfer", "must-not"),
        ("Customer agrees to pay every invoice.", "pay", "must"),
        ("You will defend us.", "defend", "must"),
        ("The Licensor shall defend you.", "defend", "must"),
        ("It is your responsibility to keep backups.", "keep", "must"),
        ("This text shall be included in all copies.", "included", "must"),
        ("You agree not to sell it and to report any loss.", "report", "must"),
        ("You may copy it provided that you keep this text.", "keep", "must"),
        ("You may copy it provided that you pay us; keep this text.", "keep", "must"),
        ("We are under no obligation to fix bugs.", "fix", "need-not"),
        ("You are not obliged to register.", "register", "need-not"),
        ("Neither Acme nor its agents shall be liable for loss.", "liable", "need-not"),
        ("IN NO EVENT SHALL ACME, INC. OR MARK RICE BE LIABLE.", "liable", "need-not"),
        (
            "In no event, unless required by law or agreed to in writing, will any author, or "
            "anyone who changes the Kit, be liable for loss.",
            "liable",
            "need-not",
        ),
    ],
)
def test_stance(text, word, stance):
    assert stances(triples_of(text), word) == {stance}


@pytest.mark.parametrize(
    ("text", "word", "stance"),
    [
        ("This tool is shareware.", "shareware", "states"),
        ("This tool is not shareware.", "shareware", "denies"),
        ("The Kit may contain bugs.", "contain", "states"),
        ("Some features may not work offline.", "work", "denies"),
        ("You may have other rights.", "have", "states"),
        ("This cap shall not apply to injury.", "apply", "denies"),
        ("This Agreement shall be governed by Irish law.", "governed", "states"),
        ("Nothing in this text shall modify your contract.", "modify", "denies"),
        ("We make no warranty.", "warranty", "denies"),
        ("We do not warrant that the Kit will meet your needs.", "meet", "denies"),
        (
            "We keep the rest and no other express or implied rights are granted.",
            "granted",
            "denies",
        ),
        ("No patent rights are granted.", "granted", "denies"),
        ("You represent that you have the right to post it.", "represent", "states"),
        ("Reverse engineer the Kit.", "engineer", "states"),  # It may have lost its lead-in.
    ],
)
def test_words_that_bind_nobody(text, word, stance):
    triples = triples_of(text)
    assert {each.stance for each in about(triples, word)} == {stance}
    assert {each.stance for each in triples} <= {"states", "denies"}


def test_a_supposed_act_is_not_permitted():
    triples = triples_of("If you distribute the Kit, you must keep this text.")
    assert [(each.relation, each.stance) for each in triples] == [
        ("distribute", "states"),
        ("must keep", "must"),
    ]


@pytest.mark.parametrize(
    ("text", "word", "condition"),
    [
        ("You may lend the Kit.", "lend", None),
        ("You may not lend the Kit unless we consent.", "lend", "unless we consent"),
        ("If you pay the fee, you may lend the Kit.", "lend", "If you pay the fee"),
        (
            "You may copy and lend it provided that you tell us.",
            "copy",
            "provided that you tell us",
        ),
        ("Subject to these terms, you may lend the Kit.", "lend", "Subject to these terms"),
        ("You may run the Kit, but solely for teaching.", "run", "solely for teaching"),
        ("You may run the Kit for teaching only.", "run", "for teaching only"),
        ("You may only run the Kit at home.", "run", "only run the Kit at home"),
        ("You may not copy it except for backup.", "copy", "except for backup"),
        ("You may not (except as stated) rent or lend it.", "lend", "except as stated"),
        ("It may not be sold without our consent.", "sold", "without our consent"),
        ("You may copy it but may not sell it unless we consent.", "copy", None),
    ],
)
def test_conditions(text, word, condition):
    assert about(triples_of(text), word)[0].condition == condition


def test_an_excluded_use_is_a_prohibition_of_its_own():
    allowed, excluded = triples_of("You may use the fonts at home but not for advertising.")
    assert (allowed.stance, allowed.arg2) == ("may", "the fonts at home")
    assert (excluded.stance, excluded.arg2) == ("must-not", "for advertising")
