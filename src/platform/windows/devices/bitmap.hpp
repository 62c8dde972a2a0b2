// Converts GDI bitmaps to images.
#pragma once

#include "model/image.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::win {

/// Returns the header for a bitmap whose rows hold `Pixel` values. A negative height puts the top
/// row first.
BITMAPINFOHEADER bitmap_header(int width, int height);

/// The bitmap must not be selected into any device context.
Image image_of(HBITMAP bitmap);

void release_screen(HDC context);
using ScreenContext = Handle<HDC__, release_screen>;

}  // namespace deskhand::win
