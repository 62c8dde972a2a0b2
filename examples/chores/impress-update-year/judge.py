from xml.etree import ElementTree

slides = ElementTree.parse("deck.fodp").findall("{*}body//{*}page")
lines = ["".join(slide.findall(".//{*}p")[1].itertext()) for slide in slides]
assert lines == ["Draft for 2026", "Draft for 2027", "Draft for 2026", "Draft for 2026"], lines
