from PIL import Image

Image.new("RGB", (640, 480), "teal").save("photo.png")
