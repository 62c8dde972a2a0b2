// Reads the text in a picture: with the system's own engine if it can, and else with Tesseract.
#pragma once

#include <string>
#include <vector>

#include "engine/session.hpp"
#include "imaging/ocr.hpp"

namespace deskhand {

struct TextInPicture {
  /// The name of the engine that read the text.
  std::string engine;
  std::vector<Phrase> phrases;
};

/// Returns the phrases with secrets masked. Throws `unsupported` if no engine can read them.
TextInPicture read_text(Session& session, const Image& image, const std::string& language);

}  // namespace deskhand
