from configparser import RawConfigParser

settings = RawConfigParser()
settings.read(".config/keepassxc/keepassxc.ini")
assert settings["Security"]["LockDatabaseIdle"] == "true"
assert settings["Security"]["LockDatabaseIdleSeconds"] == "300"
