// The operating system's own engine for reading text from pixels. It needs no desktop.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "imaging/ocr.hpp"

namespace deskhand {

struct RecognizedWords {
  /// The engine's name, for reports.
  std::string engine;
  /// The words in reading order. Their rectangles are in the pixels of the given picture.
  std::vector<Word> words;
};

/// `language` is Tesseract's name for a language, or is empty for the user's own language. Returns
/// nothing on a system that never has an engine. Throws `unsupported` if the engine is not
/// installed, or does not read that language.
std::optional<RecognizedWords> recognize_with_system(const Image& image,
                                                     const std::string& language,
                                                     Deadline deadline);

}  // namespace deskhand
