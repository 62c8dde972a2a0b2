from PIL import Image

picture = Image.open("flag.jpg")
assert (picture.format, picture.mode) == ("JPEG", "L")
# The bright half was on the left.
assert picture.getpixel((50, 50)) < 80 and picture.getpixel((150, 50)) > 180
