"""Sentences that are asked for are read first, and none is read twice or left out."""

from licet.indexer.building import staging
from licet.indexer.records import Document, Sentence


def test_impressions_that_jump_the_queue_leave_every_chunk_whole(monkeypatch):
    monkeypatch.setattr(staging, "_SENTENCES_A_CHUNK", 2)
    texts = [[f"You may make {n} copies.", f"You must pay {n} euros."] for n in range(20)]
    documents = [Document(it[0], "", tuple(map(Sentence, it))) for it in texts]
    wanted = {second for _, second in texts}
    with staging.StagedCorpus() as corpus:
        corpus.stage(documents)
        early = list(corpus.impressions({*wanted, "Not in the corpus."}))
        chunks = list(corpus.chunks())
    assert sorted(text for text, _ in early) == sorted(wanted)
    assert [sorted(it.text for it in chunk.readings) for chunk in chunks] == texts
    read = {it.text: each.impression for chunk in chunks for it, each in chunk.readings.items()}
    assert all(read[text] == impression for text, impression in early)
