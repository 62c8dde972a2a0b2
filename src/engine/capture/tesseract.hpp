// Reads the text in a picture, by running Tesseract.
#pragma once

#include <string>
#include <vector>

#include "engine/session.hpp"
#include "imaging/ocr.hpp"

namespace deskhand {

/// Returns the words in reading order. Throws `unsupported` if Tesseract is not installed.
std::vector<Word> read_with_tesseract(Session& session, const Image& image,
                                      const std::string& language);

}  // namespace deskhand
