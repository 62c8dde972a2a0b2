import os

from pykeepass import PyKeePass

database = PyKeePass("household.kdbx", os.environ["DESKHAND_SECRET_MASTER"])
assert database.tree.findtext("Meta/DatabaseName") == "Household"
