from xml.etree import ElementTree

slides = ElementTree.parse("deck.fodp").findall("{*}body//{*}page")
titles = ["".join(slide.find(".//{*}p").itertext()) for slide in slides]
assert titles == ["Schedule", "Budget"], titles
