// GDI's bitmaps as pictures.
#pragma once

#include "model/image.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::win {

/// For rows of `Pixel`s. A negative height puts the top row first.
BITMAPINFOHEADER bitmap_header(int width, int height);

/// It must be selected into no device context.
Image image_of(HBITMAP bitmap);

void release_screen(HDC context);
using ScreenContext = Handle<HDC__, release_screen>;

}  // namespace deskhand::win
