from licet.indexer.claims.network import shipped_network
from licet.indexer.topics.examples import catalogue_lessons
from licet.indexer.topics.family import PARENTS, family
from licet.indexer.topics.prior import shipped_prior
from licet.retrieval import classify, open_index


def test_a_topic_covers_what_was_split_from_it_and_not_the_reverse():
    assert family("amendment") == ("amendment", "price-change", "service-change")
    assert family("price-change") == ("price-change",)


def test_the_catalogue_names_every_topic_that_a_claim_can_have():
    claimed = {form.topic for form in shipped_network().forms.values()} - {None}
    assert {topic.id for topic in catalogue_lessons().topics} >= claimed
    assert claimed >= {*PARENTS, *PARENTS.values()}


def test_the_prior_knows_every_built_in_topic():
    assert shipped_prior().topics == [topic.id for topic in catalogue_lessons().topics]


def test_the_prior_teaches_terms_that_no_example_has(small_index):
    text = "Proceedings shall lie in the courts of the province where the buyer habitually dwells."
    with open_index(small_index) as index:
        (result,) = classify(index, text, relations=False)
        document = index.generation.topic_documents()[list(index.names).index(result.topic)]
        vectorize = index.model.vocabulary.vectorize
        examples = vectorize(catalogue_lessons().texts()).weights.matrix().indices
        learned = {*document.terms[document.weights > 0]} - {*examples}
    assert result.topic == "governing-law"
    assert learned & {*vectorize([text]).weights.matrix().indices}
