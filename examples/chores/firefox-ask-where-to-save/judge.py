from pathlib import Path

settings = Path("firefox-profile/prefs.js").read_text()
assert 'user_pref("browser.download.useDownloadDir", false);' in settings
