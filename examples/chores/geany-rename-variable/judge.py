from pathlib import Path

assert Path("invoice.py").read_text() == """\
def total(price, count, cost_of_postage):
    return price * count + cost_of_postage
"""
