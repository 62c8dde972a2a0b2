import subprocess

text = subprocess.check_output(["pdftotext", "notice.pdf", "-"], text=True)
assert text.strip() == "The library is closed on 17 April for repairs.", text
