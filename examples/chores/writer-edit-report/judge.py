from xml.etree import ElementTree
from zipfile import ZipFile

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
body = ElementTree.fromstring(ZipFile("report.docx").read("word/document.xml"))


def text(element):
    return "".join(each.text or "" for each in element.iter(W + "t"))


def has_style(paragraph, name):
    return any(style.get(W + "val") == name for style in paragraph.iter(W + "pStyle"))


paragraphs = list(body.iter(W + "p"))
headings = [text(each) for each in paragraphs if has_style(each, "Heading2")]
bold = [text(run) for each in paragraphs if not has_style(each, "Heading2")
        for run in each.iter(W + "r") if run.find(f"{W}rPr/{W}b") is not None]
assert headings == ["Regional results"], headings
assert [each for each in bold if each] == ["annual", "lease", "quarterly revenue target"], bold
assert ("A new office opens in Lisbon. It will hold forty staff. The lease is signed."
        in map(text, paragraphs))
table = [[text(cell) for cell in row.iter(W + "tc")] for row in body.iter(W + "tr")]
assert table == [["Region", "Staff", "Opens"], ["South", "40", "May"]], table
