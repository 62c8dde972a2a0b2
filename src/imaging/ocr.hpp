// What Tesseract is given of a picture, and what its answer means.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/geometry.hpp"
#include "model/image.hpp"

namespace deskhand {

struct Word {
  std::string text;
  Rect rect;
};

/// Words that stand close together on a line, as on one button.
struct Phrase {
  std::string text;
  Rect rect;
  std::vector<Word> words;
  /// Where to click it. Set by the engine.
  Point point;
};

/// How many times a picture is enlarged: Tesseract is made for scans, whose letters are larger.
int ocr_zoom(const Image& image);

/// An enlarged PGM file with dark ink on white, whatever the theme, and without long lines.
std::string ocr_input(const Image& image);

/// From Tesseract's TSV, in the pixels of the picture before it was enlarged, in reading order.
std::vector<Phrase> parse_ocr(std::string_view table, int zoom);

}  // namespace deskhand
