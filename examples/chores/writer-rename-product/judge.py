from xml.etree import ElementTree

body = ElementTree.parse("leaflet.fodt").find("{*}body")
assert ["".join(each.itertext()) for each in body.findall(".//{*}p")] == [
    "Meet the Kestrel folding bicycle.", "🚲 The Kestrel weighs 9 kg, and a sparrow weighs 30 g."]
assert "".join(each.text for each in body.find(".//{*}p").findall("{*}span")) == "Kestrel"
