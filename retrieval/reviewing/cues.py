"""Turns of phrase that change what a relation amounts to. `claims.py` says how."""

import re

UNDOING = re.compile(
    r"(?i)\b(?:remov|delet|alter|obscur|conceal|chang|modif|defac|strip|omit|misrepresent"
    r"|impos|restrict)"
)
PROVISO = re.compile(
    r"(?i)\b(?:provid(?:ed|ing)|only|so long as|as long as|on (?:the )?condition)\b"
)
EXCEPTION = re.compile(r"(?i)\b(?:unless|without|except)\b")
NONCOMMERCIAL = re.compile(
    r"(?i)\bnon-? ?(?:commercial|profit)|\bnot[ -]for[ -](?:profit|sale|resale|commercial)"
    r"|\b(?:personal|private|internal|academic|educational|research)\b"
    r"|\b(?:free of|no|without) (?:charge|fee|cost)"
)
ALSO_COMMERCIAL = re.compile(r"(?i)(?<!non-)(?<!non )\bcommercial|\bsell\b|\bany purpose")
COMMERCE = re.compile(r"(?i)\b(?:commercial|(?:re)?sell|(?:re)?sale|profit)")
EXCEPTED_COMMERCE = re.compile(
    r"(?i)\b(?:except(?:ing)?|excluding|other than|but not|apart from|save for|exception of)\b"
    r"[^.;]{0,40}?\b(?:commercial|(?:re)?sell|(?:re)?sale|profit)[^.;]*"
)
PURPOSE = re.compile(
    r"(?i)\b(?:(?:solely|only|exclusively) (?:for|in|on|to|as|with)\b|for (?:[\w'’,-]+ ){0,4}?"
    r"(?:non-? ?commercial|non-?profit|personal|internal|evaluation|academic|educational|research)"
    r"\b)[^.;:()]*"
)
UNPAID_PURPOSE = re.compile(
    r"(?i)\b(?:non-? ?commercial|non-?profit|personal|academic|educational|research)\b"
    r"(?! (?:data|information))[\w ,/-]{0,40}?\b(?:use|purposes?)\b"
)
EXCLUSIVELY = re.compile(r"(?i)\b(?:only|solely|exclusively|non-? ?commercial)\b")
DISCLAIMING = re.compile(
    r"(?i)\b(?:no|not|non\w*|neither|never|without|as[ -]is|disclaim|exclu|limit(?!ed warranty)"
    r"|risk|sole|entire|exceed|waive|only|maximum|release)|n.t\b"
)
OBEYING = re.compile(
    r"(?i)\b(?:meet|met|compl(?:y|ies)|abide|satisf\w+)\b.*\b(?:conditions|terms|this license)\b"
)
CHANGED_WORK = re.compile(
    r"(?i)^(?!.*\b(?:no|not|without|except|excluding)\b)"
    r".{0,50}?\b(?:modified|modifications|derivative|adapted|adaptations|works? based on)\b"
)
CONDITIONS_FOLLOW = re.compile(
    r"(?i)\b(?:must|provided|following conditions|on (?:the )?conditions?|(?:so|as) long as)\b"
)
TO_THE_LICENSOR = re.compile(r"(?i)^(?:you|licensee|customer) (?:\w+ )?grants?\b")
REFUSAL = re.compile(r"(?i)\bif you (?:do not|don.t|cannot) (?:wish to )?(?:agree|accept)\b")
DEFINING = re.compile(
    r"(?i)for (?:the )?purposes? of [^,]+, .{0,60}\b(?:shall|does) not (?:include|mean)"
)
ADDRESSED = re.compile(r"(?i)(?:the )?(?:your?|licensee|customer)\b")
NOTHING_CHANGES = re.compile(
    r"(?i)nothing\b.{0,40}\b(?:supersede|modify|limit|affect|exclude|restrict|prevent|impair)\b"
)
GRANT = re.compile(r"(?i)\bgrant(?:s|ed)?\b")
NEGATION = re.compile(r"(?i)\b(?:no|not|nothing|neither|never)\b")
