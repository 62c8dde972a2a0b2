// A picture in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace deskhand {

/// 0x??RRGGBB: the top byte means nothing. In memory that is blue, green, red, as screens give it.
using Pixel = std::uint32_t;
inline constexpr Pixel colour_bits = 0xFFFFFF;

/// The most that is held at once, in one picture or in all of a recording's.
inline constexpr std::size_t max_pixels = std::size_t{1} << 28U;

struct Image {
  Image() = default;
  /// Black. Throws `too_large`.
  Image(int columns, int rows);

  Pixel* row(int y) {
    return &pixels[static_cast<std::size_t>(y) * static_cast<std::size_t>(width)];
  }
  const Pixel* row(int y) const {
    return &pixels[static_cast<std::size_t>(y) * static_cast<std::size_t>(width)];
  }

  int width = 0;
  int height = 0;
  /// Row after row, from the top.
  std::vector<Pixel> pixels;
};

struct Encoding {
  enum class Format : std::uint8_t { Png, Jpeg };
  Format format = Format::Png;
  /// For JPEG, from 1 to 100.
  int quality = 90;
};

}  // namespace deskhand
