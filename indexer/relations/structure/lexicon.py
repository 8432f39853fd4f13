"""The English words that the grammar knows. Verbs are listed, and looked up, by their base form."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words that set the stance of the verb which they govern: "is entitled to", "no duty to".
ALLOWING = _words("allow authorise authorize entitle permissible permit")
PERMITTING = ALLOWING | _words("eligible empower free let liberty license ok okay welcome")
OBLIGING = _words("""
    agree bind commit covenant expect have liable need obligate oblige promise require responsible
    undertake
""")
REFRAINING = _words("abstain avoid cease desist refrain stop")
FORBIDDING = _words("ban bar disallow forbid illegal preclude prohibit unlawful")
GOVERNING = PERMITTING | OBLIGING | FORBIDDING
LIMITING = FORBIDDING | _words("affect exclude impair limit prejudice prevent restrict")
RIGHTS = _words("""
    authorisation authority authorization discretion freedom licence licences license licenses
    option permission permissions power privilege right rights sublicense
""")
OBLIGATIONS = _words("duty duties obligation obligations requirement responsibility")
LIABILITIES = OBLIGATIONS | _words("accountable liabilities liability liable responsible")
CONSENTS = _words("approval authorisation authorization consent permission")
GRANTING = _words("confer convey give grant")
HOLDING = _words(
    "accept acquire assume bear gain get have hold include receive reserve retain take"
)
GIVING_UP = _words("deny forfeit forgo lose relinquish renounce surrender waive withhold")
# Verbs that pass their own stance on: "may not permit others to copy".
CAUSING = ALLOWING | _words("assist attempt cause enable encourage help induce instruct")
ASKING = _words("ask request require")
PROMISING = _words("assure certify confirm guarantee promise represent warrant")
SAYING = PROMISING | _words("""
    acknowledge add agree allege announce argue assert assume believe claim conclude declare
    determine ensure estimate expect explain feel find hope imply indicate insist know mean note
    predict realize recall report say show state suggest tell think understand warn write
""")
# Verbs whose "may" or "shall" says what can happen or what holds, and binds nobody.
HAPPENINGS = _words("""
    arise be become believe belong constitute contain depend differ encounter enjoy exist experience
    expire fail find get happen have incur know lose mean need notice occur own prevail receive
    result see seem suffer survive vary want wish
""")
# The same, unless a person is the subject: "the lease shall end", but "you shall end the lease".
EFFECTS = _words("""
    accrue affect appear apply begin bind cause cease come commence continue control cover create
    deem define deprive end extend function govern include increase inure lapse last lead limit
    operate pass refer reflect relieve remain renew run start supersede terminate vest work
""")
PASSIVE_HAPPENINGS = _words("""
    affect ask bind cause consider construe cover damage deem delay design effect enforce entitle
    expose find govern impair imply infer intend interpret interrupt invalidate limit lose obligate
    oblige presume prosecute protect read regard require sever subject supersede treat understand
""")
# Acts that are demanded, and hardly ever forbidden or merely foretold.
HEEDING = _words("comply ensure keep maintain notify obey pay preserve retain return")
# Nouns for people and bodies, but for those that end like "employer", "payee" and "tenant".
PEOPLE = _words("""
    affiliate agency agent anybody anyone association authority bank board child children city
    companies company corporation court entities entity everybody everyone executive firm
    foundation government guest he host i individual institution landlord nobody one organization
    others parties party people person personnel resident she someone staff student they those
    university us we who whoever you
""")
NEGATIVE_DETERMINERS = _words("neither no no-one nobody none nor nothing")
# Words before "(a)" that make it a cross-reference instead of a list marker.
REFERENCES = _words("""
    article clause clauses item items paragraph paragraphs section sections subsection subsections
""")

_IRREGULAR = """
    be am are been being is was were 're 'm ’re ’m, bear bore borne, become became, bind bound,
    do did does doing done, find found, forbid forbade forbidden, give gave given,
    have had has having 've ’ve, hold held, keep kept, know knew known, lose lost, make made,
    mean meant, pay paid, say said, take taken took, tell told, think thought,
    understand understood, withhold withheld
"""


def _inflections(verb: str) -> list[str]:
    """Return every regular spelling; those that are not English are never looked up."""
    stems = (verb, verb.removesuffix("e"), verb + verb[-1], verb.removesuffix("y") + "i")
    return [verb + "s", *(stem + ending for stem in stems for ending in ("es", "ed", "ing"))]


_VERBS = frozenset({"make"}).union(
    *(PERMITTING, OBLIGING, REFRAINING, LIMITING, GRANTING, HOLDING, GIVING_UP, CAUSING, ASKING),
    *(SAYING, HAPPENINGS, EFFECTS, PASSIVE_HAPPENINGS, HEEDING),
)
BASE_FORMS = {form: verb for verb in sorted(_VERBS - {"be"}) for form in _inflections(verb)} | {
    form: forms[0] for forms in map(str.split, _IRREGULAR.split(",")) for form in forms
}
