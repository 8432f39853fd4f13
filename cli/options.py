"""Options that several commands share."""

from typing import Annotated

import typer

IndexOption = Annotated[
    str | None,
    typer.Option(
        "--index",
        envvar="LICET_INDEX",
        metavar="LOCATION",
        help="A folder, or a URL such as https://host:9200/name.",
        show_default=False,
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
CutoffOption = Annotated[
    float | None,
    typer.Option(help="The lowest score that gets a topic, 0 to 1.", show_default="the index's"),
]
TextColumnOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="A table's column of text.", show_default="text")
]
LabelColumnOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A table's column of labels.", show_default="label"),
]
ForceOption = Annotated[
    bool, typer.Option("--force", help="Replace an output file that licet did not write.")
]
