"""The addresses behind Markdown's links, which its layout leaves out."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from licet.retrieval.scanning.files import is_named_for_terms

_TARGET = re.compile(r"(?:\]\( ?<?|\]: ++<?|\b(?:href|src)=[\"'])([^\s()<>\"'#?]++)")


class Link(NamedTuple):
    address: str
    line: int

    @property
    def is_local(self) -> bool:
        return ":" not in self.address

    @property
    def is_to_terms(self) -> bool:
        """Whether it leads to a page such as "/eula", or to one of a site's "/licenses/"."""
        *folders, page = ["", *self.address.rstrip("/").split("/")[3:]]
        return not self.is_local and (is_named_for_terms(page) or "licenses" in folders)


def find_links(markdown: str) -> list[Link]:
    return [
        Link(unquote(address), number)
        for number, line in enumerate(markdown.split("\n"), 1)
        for address in _TARGET.findall(line)
    ]
