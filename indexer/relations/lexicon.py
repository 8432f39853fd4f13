"""The words that the rules know. Verbs are listed, and looked up, by their base form."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# What a license lets its licensee do to the work.
LICENSED_ACTS = _words("""
    access adapt alter assign benchmark broadcast bundle change charge combine communicate compile
    convey copy decompile decrypt disassemble display disseminate distribute download duplicate edit
    embed engineer execute exercise exploit export extract host import incorporate install lease
    lend licence license link loan market merge mirror modify perform post print propagate publish
    re-distribute re-export re-use reassemble redistribute reexport relicense remix rent repackage
    reproduce republish resell reuse reverse-engineer run sell share sub-licence sub-license
    sublicence sublicense timeshare transfer translate transmit upload use utilize
""")
# What a license obliges its licensee, or a copy, to do.
DUTIES = _words("""
    accompany acknowledge add affix appear attach attribute bear carry cite comply conform contain
    credit destroy display give identify include indicate keep label maintain mark mention notify
    obtain pay preserve provide rename reproduce retain return show state
""")
# Words that the tagger takes for nouns where they stand in a list of verbs.
NOUNLIKE_VERBS = (
    LICENSED_ACTS
    | DUTIES
    | _words("""
        abuse archive attempt audit block bypass cache cause claim contact crawl damage de-install
        delegate delete design disable disclose document email encumber expose frame furnish grant
        hack harass harm harvest hold index interfere limit load mail make manufacture monitor
        mortgage obscure offer package permit pledge port practice probe process prompt purchase
        record release remove report request review scan scrape ship spam spider stalk store stream
        study subcontract support tamper test threaten time-share trade uninstall update upgrade
        view work
        assemble circumvent defame fetch forge impersonate mask misrepresent misuse opt reference
        solicit torture
    """)
)
# Nouns that name a licensed act.
ACT_NOUNS = _words("""
    access adaptation alteration assignment benchmarking changes commercialization copies copying
    decompilation derivative derivatives disassembly disclosure display dissemination distribution
    distributions duplication engineering export installation lease lending modification
    modifications publication re-distribution re-use redistribution redistributions rental renting
    reproduction resale reselling reuse sale sales selling sharing sub-licensing sublicense
    sublicenses sublicensing transfer transfers translation usage use uses
""")

# Words that set the stance of the verb which they govern: "is entitled to", "no duty to".
PERMITTING = _words("""
    allow authorise authorize empower encourage entitle free invite let liberty ok okay permissible
    permit welcome
""")
OBLIGING = _words("""
    agree bind commit covenant have liable need obligate oblige promise require responsible
    undertake
""")
FORBIDDING = _words("""
    abstain ban bar desist disallow forbid illegal preclude prohibit refrain restrict unauthorised
    unauthorized unlawful
""")
REFRAINING = _words("abstain avoid desist refrain")
URGING = _words("encourage invite")
ASKING = _words("ask request require")
SEEKING = _words("""
    acquire apply ask buy contact email get need negotiate obtain order purchase request seek write
""")
FAILING = _words("fail neglect omit")
# What is said of an act to forbid it, or of a party to excuse it.
WRONGS = _words("breach illegal infringement unlawful violation")
WITHHOLDING = _words("deny exclude refuse withhold")
EXEMPTING = _words("excuse exempt")
RIGHTS = _words("""
    authorisation authority authorization discretion entitlement freedom grant licence licences
    license licenses option permission permissions privilege right rights sub-license sublicense
""")
OBLIGATIONS = _words("duty duties obligation obligations requirement responsibility")
LIABILITIES = OBLIGATIONS | _words("""
    accountable liabilities liability liable obligated responsibilities responsible
""")
WARRANTIES = _words("""
    assurance assurances guarantee guarantees guaranty representation representations warranties
    warranty
""")
GRANTING = _words("confer convey give grant")
HOLDING = _words("""
    accept acquire confer convey extend gain get give grant have include obtain offer provide
    receive reserve retain
""")
GIVING_UP = _words("exclude forfeit forgo lack lose relinquish renounce surrender waive")
LIMITING = _words("""
    abridge affect curtail exclude impair limit preclude prejudice prevent prohibit reduce restrict
""")
# Verbs that pass their own stance on: "may not permit others to copy".
CAUSING = _words("""
    allow assist attempt authorise authorize cause enable encourage help induce instruct permit
""")
ASSUMING = _words("accept assume bear have hold incur take undertake")
ENSURING = _words("cause ensure insure sure")
SAYING = _words("""
    acknowledge add agree allege announce argue assert assume believe claim conclude confirm declare
    determine ensure estimate expect explain feel find guarantee hope imply indicate insist know
    mean note predict promise realize recall report represent say show state suggest tell think
    understand warn warrant write
""")
# "Make use of", "take part in": ReVerb keeps the noun of such a verb inside the relation.
LIGHT_VERBS = _words("make take")

# Verbs whose "may" or "shall" says what can happen or what holds, and binds nobody.
HAPPENINGS = _words("""
    appear apply arise be become believe cease come constitute contain continue deem depend differ
    encounter enjoy exceed exist experience expire fail find function happen have incur know lead
    lose mean need notice occur prevail receive refer remain result see seem suffer survive vary
    want wish work
""")
# Negated, the first kind binds nobody ("may not have"), and the second only a person.
STATES_OF_BEING = _words("be become exist have know mean need receive")
LEGAL_EFFECTS = _words("""
    affect apply arise constitute exceed extend function limit occur operate prevail reflect result
    survive work
""")
# Of the first list, those that a person can also choose to do: "you may apply this exception".
CHOICES = _words("apply cease continue refer work")
PASSIVE_HAPPENINGS = _words("""
    affect bind cause consider construe cover damage deem delay design effect enforce entitle expose
    find govern impair imply infer infringe intend interpret interrupt invalidate limit lose presume
    prevent prosecute protect punish read reform regard require sever subject sue supersede
    treat understand
""")
# What a supplier warns that it "may not" or "cannot" do.
SUPPLYING = _words("offer provide release support")
SUPPLIES = _words("commercial commercially maintenance support updates upgrades")
OVERSEEING = _words("control determine foresee monitor predict verify")
PROMISING = _words("assure ensure guarantee promise represent warrant")

LICENSEES = _words("""
    anybody anyone buyer client customer customers distributor distributors end-user end-users
    everybody everyone licencee licensee licensees member members purchaser recipient recipients
    subscriber subscribers user users you yourself
""")
LICENSORS = _words("""
    affirmer author authors company contributor contributors holder holders i licencor licenser
    licensor licensors manufacturer me owner owners provider publisher seller supplier suppliers us
    vendor we
""")
# People who can act, though they are not named as a party.
PEOPLE = _words("""
    affiliate affiliates agency agent agents arbitrator children companies contractor contractors
    court developer developers employee employees entities entity government he individual
    individuals institution institutions nobody one organization organizations others parties party
    people person persons she someone staff students they those who whoever
""")
# Capitalized terms that never name a party.
THINGS = _words("""
    agreement api apis app application applications clause code component components content
    contribution contributions copies copy data database document documentation documents eula
    features fee fees file files font fonts information law laws library licence licences license
    licenses material materials modification modifications notice notices package portions product
    products program programs provision provisions sdk section sections service services site
    software specification technology term terms tool tools update updates version versions warranty
    website work works
""")
ACT_ADJECTIVES = _words("""
    assignable distributable redistributable sub-licensable sublicensable sublicenseable
    transferable transferrable
""")
RESTRICTIVE_ADJECTIVES = _words("""
    non-assignable non-sub-licensable non-sublicensable non-sublicenseable non-sublicensible
    non-transferable non-transferrable nonassignable nonsublicensable nonsublicenseable
    nontransferable nontransferrable unassignable untransferable
""")
NEGATIVE_DETERMINERS = _words("neither no no-one nobody none nor nothing")
APPROVALS = _words("approval authorisation authorization consent permission")
CONSENTS = APPROVALS | {"agreement"}
# Words before "(a)" that make it a cross-reference instead of a list marker.
REFERENCES = _words("""
    article clause clauses item items paragraph paragraphs section sections subclause subdivision
    subparagraph subparagraphs subsection subsections
""")

_IRREGULAR = {
    "be": "am are been being is was were 're 'm ’re ’m",
    "bear": "bore borne",
    "become": "became",
    "bind": "bound",
    "buy": "bought",
    "come": "came",
    "do": "did does doing done",
    "feel": "felt",
    "find": "found",
    "forbid": "forbade forbidden",
    "give": "gave given",
    "get": "got",
    "have": "had has having 've ’ve",
    "hold": "held",
    "keep": "kept",
    "know": "knew known",
    "lend": "lent",
    "lose": "lost",
    "make": "made",
    "mean": "meant",
    "pay": "paid",
    "say": "said",
    "sell": "sold",
    "resell": "resold",
    "show": "shown",
    "take": "taken took",
    "tell": "told",
    "think": "thought",
    "understand": "understood",
    "undertake": "undertaken undertook",
    "withhold": "withheld",
    "write": "written wrote",
}


def _inflections(verb: str) -> list[str]:
    """Return every regular spelling; those that are not English are never looked up."""
    stems = (verb, verb.removesuffix("e"), verb + verb[-1], verb.removesuffix("y") + "i")
    return [verb + "s", *(stem + ending for stem in stems for ending in ("es", "ed", "ing"))]


_VERBS = frozenset().union(
    *(NOUNLIKE_VERBS, PERMITTING, OBLIGING, FORBIDDING, HOLDING, GIVING_UP, LIMITING, CAUSING),
    *(ASSUMING, ENSURING, SAYING, HAPPENINGS, LEGAL_EFFECTS, PASSIVE_HAPPENINGS, PROMISING),
    *(REFRAINING, SEEKING, ASKING, FAILING, WITHHOLDING, EXEMPTING, ["disclaim", "tolerate"]),
)
BASE_FORMS = {form: verb for verb in sorted(_VERBS - {"be"}) for form in _inflections(verb)} | {
    form: verb for verb, forms in _IRREGULAR.items() for form in forms.split()
}
