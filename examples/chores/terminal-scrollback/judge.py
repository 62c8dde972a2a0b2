from configparser import RawConfigParser

settings = RawConfigParser()
settings.read(".config/xfce4/terminal/terminalrc")
assert settings["Configuration"]["ScrollingLines"] == "5000"
assert settings["Configuration"]["MiscCursorBlinks"] == "TRUE"
