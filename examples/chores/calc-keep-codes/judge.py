from xml.etree import ElementTree
from zipfile import ZipFile

sheet = ElementTree.fromstring(ZipFile("depots.ods").read("content.xml"))
rows = [[cell.text for cell in row.findall(".//{*}p")] for row in sheet.findall(".//{*}table-row")]
assert [row for row in rows if row] == [["Depot", "Postcode", "Phone"],
                                        ["Nord; Halle 2", "01067", "+49 351 0000"],
                                        ["teh (c) yard", "04109", "+493410000"]], rows
