import mailbox
from pathlib import Path

[draft] = mailbox.mbox("thunderbird-profile/Mail/Local Folders/Drafts", create=False)
assert (draft["To"], draft["Subject"]) == ("board@example.org", "Minutes of May")
body, attachment = draft.get_payload()
assert body.get_payload(decode=True).strip() == b"The minutes are attached."
assert attachment.get_filename() == "minutes.txt"
assert attachment.get_payload(decode=True) == Path("minutes.txt").read_bytes()
