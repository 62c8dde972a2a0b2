from configparser import RawConfigParser

settings = RawConfigParser(strict=False)
settings.read(".config/geany/geany.conf")
assert settings["geany"]["pref_editor_tab_width"] == "2"
# Geany's number for "spaces" is 0.
assert settings["geany"]["indent_type"] == "0"
