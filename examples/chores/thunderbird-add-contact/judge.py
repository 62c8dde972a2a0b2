import sqlite3

book = sqlite3.connect("file:thunderbird-profile/abook.sqlite?mode=ro", uri=True)
[(card,)] = book.execute("SELECT value FROM properties WHERE name = '_vCard'")
assert "N:Person;Test;" in card and ":test.person@example.org" in card, card
