// A picture in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace deskhand {

/// A pixel has the form 0x??RRGGBB, and its top byte is unused. In memory the order is blue, green,
/// red, which is the order in which screens deliver pixels.
using Pixel = std::uint32_t;
inline constexpr Pixel colour_bits = 0xFFFFFF;

/// The limit on the pixels in memory, for one picture or for all the pictures of a recording.
inline constexpr std::size_t max_pixels = std::size_t{1} << 28U;

struct Image {
  Image() = default;
  /// Makes a black picture. Throws `too_large` if it would have more than `max_pixels`.
  Image(int columns, int rows);

  Pixel* row(int y) {
    return &pixels[static_cast<std::size_t>(y) * static_cast<std::size_t>(width)];
  }
  const Pixel* row(int y) const {
    return &pixels[static_cast<std::size_t>(y) * static_cast<std::size_t>(width)];
  }

  int width = 0;
  int height = 0;
  /// The pixels, row by row from the top.
  std::vector<Pixel> pixels;
};

/// The file format in which to save a picture.
struct Encoding {
  enum class Format : std::uint8_t { Png, Jpeg };
  Format format = Format::Png;
  /// The quality of a JPEG file, from 1 to 100.
  int quality = 90;
};

}  // namespace deskhand
