from licet.indexer.claims.network import shipped_network
from licet.indexer.topics.examples import catalogue_lessons
from licet.indexer.topics.family import PARENTS, family


def test_a_topic_covers_what_was_split_from_it_and_not_the_reverse():
    assert family("amendment") == ("amendment", "price-change", "service-change")
    assert family("price-change") == ("price-change",)


def test_the_catalogue_names_every_topic_that_a_claim_can_have():
    claimed = {form.topic for form in shipped_network().forms.values()} - {None}
    assert {topic.id for topic in catalogue_lessons().topics} >= claimed
    assert claimed >= {*PARENTS, *PARENTS.values()}
