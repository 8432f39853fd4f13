"""Small trees of packages."""

import io
import json
import zipfile

from licet.indexer.matching import read_known

HOLDER = "Copyright (c) 2022 Tamsin Okonkwo"
MIT = f"MIT License\n\n{HOLDER}\n\n{read_known('mit.LICENSE')}\n"
APACHE = read_known("apache-2.0.LICENSE")
GPL = read_known("gpl-2.0.LICENSE")
RIDER = "Banks may not deploy this library."


def write(root, files):
    """Text and bytes are written as they are, and anything else as JSON."""
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        (root / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return root


def npm(name, license="MIT", files=None, *, under="node_modules", **fields):
    manifest = {"name": name, "version": "1.2.3", "license": license, **fields}
    files = {"LICENSE": MIT} if files is None else files
    return {
        f"{under}/{name}/{path}": it for path, it in {"package.json": manifest, **files}.items()
    }


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def pom(artifact, *licenses):
    listed = "".join(f"<license><name>{name}</name></license>" for name in licenses)
    return (
        '<project xmlns="http://maven.apache.org/POM/4.0.0">'
        "<parent><groupId>org.example</groupId><version>4.1</version></parent>"
        f"<artifactId>{artifact}</artifactId><licenses>{listed}</licenses></project>"
    )
