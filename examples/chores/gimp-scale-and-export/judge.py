from PIL import Image

picture = Image.open("small.png")
assert (picture.format, picture.size) == ("PNG", (200, 150))
assert picture.convert("RGB").getpixel((100, 75)) == (0, 128, 128)
