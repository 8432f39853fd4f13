"""What RTF's control words stand for, after the Rich Text Format Specification 1.9.1."""

CHARACTERS = {
    **{sign: sign for sign in "{}\\"},
    "-": "\xad",
    "_": "\u2011",
    "~": "\xa0",
    "bullet": "•",
    "emdash": "—",
    "emspace": "\u2003",
    "endash": "–",
    "enspace": "\u2002",
    "ldblquote": "“",
    "line": "\n",
    "lquote": "‘",
    "qmspace": "\u2005",
    "rdblquote": "”",
    "rquote": "’",
    "tab": "\t",
}

# By the number of a font's `\fcharset`. Any other font has the document's code page.
ENCODINGS = {
    77: "mac_roman",
    81: "mac_arabic",
    83: "mac_greek",
    84: "mac_cyrillic",
    128: "cp932",
    129: "cp949",
    130: "cp1361",
    134: "cp936",
    136: "cp950",
    161: "cp1253",
    162: "cp1254",
    163: "cp1258",
    177: "cp1255",
    178: "cp1256",
    186: "cp1257",
    204: "cp1251",
    222: "cp874",
    238: "cp1250",
    254: "cp437",
    255: "cp850",
}

# The destinations that hold no text of the document, and that no "\*" need announce.
NO_TEXT = frozenset(
    {
        *("colortbl", "filetbl", "listoverridetable", "listtable", "revtbl", "stylesheet"),
        *("info", "author", "comment", "doccomm", "keywords", "operator", "subject", "title"),
        *("aftncn", "aftnsep", "aftnsepc", "ftncn", "ftnsep", "ftnsepc", "nextfile", "template"),
        *("pict", "objalias", "objdata", "objsect", "objtime", "sp", "mmath"),
        *("bkmkend", "bkmkstart", "pn", "pntxta", "pntxtb", "tc", "xe"),
        *("nonesttables", "nonshppict", "shprslt"),  # For readers that cannot read the original.
    }
)
