from xml.etree import ElementTree

document = ElementTree.parse("poster.fodt")


def attribute(element, name):
    return next((value for key, value in element.items() if key.endswith("}" + name)), None)


def settings(paragraph, name):
    used = {attribute(each, "style-name") for each in paragraph.iter()}
    return {attribute(part, name) for style in document.find("{*}automatic-styles")
            if attribute(style, "name") in used for part in style} - {None}


title, line = document.findall("{*}body//{*}p")
assert (settings(title, "text-align"), settings(title, "font-size")) == ({"center"}, {"28pt"})
assert (settings(line, "text-align"), settings(line, "font-size")) == (set(), set())
