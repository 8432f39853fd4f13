"""Which built-in topics were split from which, be they a sentence's topic or a claim's.

A released id keeps its meaning: whatever asks for it also gets what was split from it.
"""

PARENTS = {
    "scraping": "acceptable-use",
    "price-change": "amendment",
    "service-change": "amendment",
    "content-removal": "user-content",
    "tracking": "data-collection",
    "marketing": "data-collection",
    "data-retention": "data-collection",
    "data-rights": "data-collection",
    "data-security": "data-collection",
}


def family(topic: str) -> tuple[str, ...]:
    """Return the topics that a filter or a rule on `topic` covers, itself first."""
    return (topic, *(child for child, parent in PARENTS.items() if parent == topic))
