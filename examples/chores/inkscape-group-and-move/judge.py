from xml.etree import ElementTree

group = ElementTree.parse("grouped.svg").find("{*}g")
assert [shape.get("id") for shape in group] == ["box", "dot"]
assert group.get("transform") == "translate(40)", group.attrib
