from PIL import Image

picture = Image.new("RGB", (200, 100), "navy")
picture.paste("yellow", (0, 0, 100, 100))
picture.save("flag.png")
