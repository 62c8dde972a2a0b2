import csv
import re
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

book = ZipFile("order.xlsx")


def part(name):
    return ElementTree.fromstring(book.read(f"xl/{name}.xml"))


strings = ["".join(each.itertext()) for each in part("sharedStrings")]
cells = {cell.get("r"): cell for cell in part("worksheets/sheet1").findall(".//{*}c")}


def value(address):
    stored = cells[address].findtext("{*}v")
    return strings[int(stored)] if cells[address].get("t") == "s" else float(stored)


given = list(csv.reader(Path("order.csv").read_text().splitlines()))[1:]
block = re.search('cell:A4 --table "(.*)"', Path(__file__).with_name("script.txt").read_text())[1]
given += csv.reader(block.split(r"\n"))
wanted = sorted(([item, float(count), float(price)] for item, count, price in given),
                key=lambda row: row[2])
assert [[value(f"{column}{row}") for column in "ABC"] for row in range(2, 24)] == wanted

styles = part("styles")
codes = {each.get("numFmtId"): each.get("formatCode") for each in styles.findall(".//{*}numFmt")}
for row in range(2, 24):
    total = cells[f"D{row}"]
    assert total.findtext("{*}f") == f"B{row}*C{row}"
    assert "$" in codes[styles.find("{*}cellXfs")[int(total.get("s"))].get("numFmtId")]
assert part("workbook").find(".//{*}sheet").get("name") == "Spring"
assert "Spring!$B$2:$B$23" in book.read("xl/charts/chart1.xml").decode()
