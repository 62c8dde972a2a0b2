#include "platform/windows/devices/bitmap.hpp"

namespace deskhand::win {

BITMAPINFOHEADER bitmap_header(int width, int height) {
  return {.biSize = sizeof(BITMAPINFOHEADER),
          .biWidth = width,
          .biHeight = height,
          .biPlanes = 1,
          .biBitCount = 32,
          .biCompression = BI_RGB};
}

Image image_of(HBITMAP bitmap) {
  BITMAP size{};
  GetObjectW(bitmap, sizeof size, &size);
  Image image(size.bmWidth, size.bmHeight);
  BITMAPINFO wanted{.bmiHeader = bitmap_header(image.width, -image.height)};
  const ScreenContext screen(GetDC(nullptr));
  if (GetDIBits(screen.get(), bitmap, 0, static_cast<UINT>(image.height), image.pixels.data(),
                &wanted, DIB_RGB_COLORS) == 0) {
    throw system_error("read a bitmap", GetLastError());
  }
  return image;
}

void release_screen(HDC context) { ReleaseDC(nullptr, context); }

}  // namespace deskhand::win
