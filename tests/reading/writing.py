"""The smallest files of each format, and the saved ones."""

import io
import zipfile
from pathlib import Path

from licet.indexer.reading import read_document

FILES = Path(__file__).with_name("files")
USE_IT = "You may use it."


def sentences(name):
    return read_document(FILES / name).sentences


def rtf(body):
    return r"{\rtf1\ansi " + body + "}"


def texts(sentences):
    return [sentence.text for sentence in sentences]


def at(x, y, text, size=11):
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET"


def pdf(*pages, page_entries=""):
    """Make a PDF from pages of (height, text) lines, or of raw operators.

    Byte 0o256 is the "fi" ligature. A page with nothing on it is a scan.
    """
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>",
    ]
    for lines in pages:
        scan = "q 600 0 0 780 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
        body = "\n".join(it if isinstance(it, str) else at(72, *it) for it in lines) or scan
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</F 3 0 R>>>>{page_entries}>>",
            f"<</Length {len(body)}>>\nstream\n{body}\nendstream",
        ]
    written = "".join(f"{n} 0 obj\n{body}\nendobj\n" for n, body in enumerate(objects, 1))
    return f"%PDF-1.4\n{written}trailer\n<</Root 1 0 R>>\n%%EOF".encode("latin-1")


def docx(body, **parts):
    archive = io.BytesIO()
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as package:
        for name, xml in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            package.writestr(
                f"word/{name}.xml", f'<w:{name} xmlns:w="{namespace}">{xml}</w:{name}>'
            )
    return archive.getvalue()


def run(text, formatting=""):
    return f"<w:r><w:rPr>{formatting}</w:rPr><w:t>{text}</w:t></w:r>"
