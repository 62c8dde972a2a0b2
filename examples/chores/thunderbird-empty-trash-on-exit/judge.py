from pathlib import Path

settings = Path("thunderbird-profile/prefs.js").read_text()
assert 'user_pref("mail.server.server1.empty_trash_on_exit", true);' in settings
assert 'user_pref("mail.server.server1.name", "Archive");' in settings
