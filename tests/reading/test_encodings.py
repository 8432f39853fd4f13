"""Text keeps its letters and apostrophes in any encoding."""

import pytest

from licet.indexer.reading import read_document, read_lines, split_text
from tests.reading.writing import texts


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(("You can’t sell the “App”.", it) for it in ("gbk", "cp932", "big5", "cp949", "utf-32")),
        ("You may use the “App” and you can’t sell it to anyone.", "gbk"),
        ("¡Es libre!", "cp1252"),
        ("You can’t sell it.", "mac-roman"),
        ("You may—if you pay—use it.", "cp1252"),
        ("LICENSOR’S NAME ISN’T YOURS.", "cp1252"),
        ("本ソフトウェアの販売を禁止します。", "cp932"),
        ("您不得出租本软件。", "gbk"),
        ("You can’t sell the “App”.", "mac-roman"),
        ("Pay £5 now.", "cp1252"),
    ],
)
def test_legacy_encodings_keep_their_apostrophes(tmp_path, text, encoding):
    (path := tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert texts(read_document(path).sentences) == [text]
    assert list(read_lines(path)) == [[text]]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Copyright 2020 Łukasz Wiśniewski", "cp1250"),
        ("Copyright 2020 François Müller", "cp1252"),
        ("Uživatel nesmí software prodávat ani půjčovat.", "cp1250"),
        ("Kullanıcı yazılımı üçüncü kişilere kiralayamaz.", "cp1254"),
        ("Ο χρήστης δεν επιτρέπεται να πωλήσει το λογισμικό.", "cp1253"),
        ("Запрещается продавать программу.", "cp1251"),
        ("이 소프트웨어를 판매할 수 없습니다.", "cp949"),
        ("您不得出租或販售本軟體。", "big5"),
    ],
)
def test_one_foreign_line_keeps_its_letters_in_an_english_license(read, text, encoding):
    english = "You may use the Software for any purpose.\n" * 500
    assert texts(read("a.txt", f"{english}\n{text}".encode(encoding)))[-1] == text


def test_a_page_is_read_in_the_charset_that_it_declares(read):
    page = "<html>\n<meta charset=windows-1257>\n<p>Ask Jānis."
    assert texts(read("a.html", page.encode("cp1257"))) == ["Ask Jānis."]


@pytest.mark.parametrize("mark", ["?", "???", "\ufffd", "´", "`", "&#39;", "&amp;rsquo;"])
def test_a_broken_apostrophe_is_mended(mark):
    found = split_text(f"You can{mark}t sell it. See a.org/join?t=1 now.")
    assert texts(found) == ["You can’t sell it.", "See a.org/join?t=1 now."]
