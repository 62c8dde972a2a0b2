import os

assert sorted(os.listdir("inbox")) == ["Invoices", "recipe.txt"]
assert sorted(os.listdir("inbox/Invoices")) == ["invoice-april.txt", "invoice-may.txt"]
