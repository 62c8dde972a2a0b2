import os

from pykeepass import PyKeePass

[entry] = PyKeePass("logins.kdbx", os.environ["DESKHAND_SECRET_MASTER"]).entries
assert (entry.title, entry.username) == ("Town library", "reader-17")
assert entry.url == "https://library.example.org"
assert entry.password == os.environ["DESKHAND_SECRET_LIBRARY"]
