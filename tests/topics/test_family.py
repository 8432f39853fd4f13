from licet.indexer.topics.family import family


def test_a_topic_covers_what_was_split_from_it_and_not_the_reverse():
    assert family("amendment") == ("amendment", "price-change", "service-change")
    assert family("price-change") == ("price-change",)
