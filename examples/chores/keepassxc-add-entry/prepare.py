import os

from pykeepass import create_database

create_database("logins.kdbx", os.environ["DESKHAND_SECRET_MASTER"])
