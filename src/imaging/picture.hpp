// Cuts, scales, compares and marks pictures.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "base/hash.hpp"
#include "model/geometry.hpp"
#include "model/image.hpp"

namespace deskhand {

/// `area` of `image`, black where it reaches outside.
Image cropped(const Image& image, const Rect& area);

/// Each new pixel is the mean of those that it covers. Neither side may grow.
Image shrunk(Image image, int width, int height);

/// The pixels as encoders take them. `shifts` gives the order: 16 is red, 8 green and 0 blue.
std::vector<unsigned char> three_bytes_each(const Image& image, std::array<unsigned, 3> shifts);

/// Lays it over white, taking each pixel's top byte as its opacity.
Image on_white(Image image);

/// Whether it is one flat colour, as a window that could not be drawn is.
bool is_blank(const Image& image);

Digest digest_of(const Image& image);

struct Mark {
  Rect rect;
  /// A ref: "e" and digits.
  std::string label;
};

/// Outlines each rectangle, and writes its label at a corner where no other label is.
void draw_marks(Image& image, std::span<const Mark> marks);

}  // namespace deskhand
