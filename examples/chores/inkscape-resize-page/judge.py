from xml.etree import ElementTree

drawing = ElementTree.parse("sign.svg").getroot()
assert (float(drawing.get("width")), float(drawing.get("height"))) == (300, 150)
assert drawing.findtext("{*}title") == "Sign for the door"
