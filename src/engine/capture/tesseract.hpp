// Reads the text in a picture, by running Tesseract.
#pragma once

#include <string>
#include <vector>

#include "engine/session.hpp"
#include "imaging/ocr.hpp"

namespace deskhand {

/// Returns the phrases in the image, with secrets masked. Throws `unsupported` if Tesseract is not
/// installed.
std::vector<Phrase> read_text(Session& session, const Image& image, const std::string& language);

}  // namespace deskhand
