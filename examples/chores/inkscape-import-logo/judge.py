from xml.etree import ElementTree

poster = ElementTree.parse("poster.svg")
assert poster.find(".//*[@id='paper']") is not None
assert poster.find(".//{*}circle").get("r") == "18"
