// Prepares a picture for the OCR program Tesseract, parses Tesseract's output, and groups the words
// of any engine into phrases.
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

/// Words that are close together on one line, such as the text of one button.
struct Phrase {
  std::string text;
  Rect rect;
  std::vector<Word> words;
  /// The point at which to click the phrase. The engine sets this point.
  Point point;
};

/// Returns the factor by which `ocr_input` enlarges the picture. Tesseract is made for scanned
/// pages, whose letters are larger than those on a screen.
int ocr_zoom(const Image& image);

/// Returns the picture as an enlarged PGM file without long lines. The text is dark on white,
/// whatever the program's theme.
std::string ocr_input(const Image& image);

/// Parses Tesseract's TSV output into words in reading order. The rectangles are in the pixels of
/// the picture before it was enlarged by `zoom`.
std::vector<Word> parse_ocr(std::string_view table, int zoom);

/// `words` must be in reading order.
std::vector<Phrase> phrases_of(const std::vector<Word>& words);

}  // namespace deskhand
