from PIL import Image

Image.new("RGB", (320, 200), "white").save("plan.png")
