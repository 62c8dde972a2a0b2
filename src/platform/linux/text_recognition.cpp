// Linux desktops have no engine of their own, so Tesseract reads all text.
#include "platform/text_recognition.hpp"

namespace deskhand {

std::optional<RecognizedWords> recognize_with_system(const Image& /*image*/,
                                                     const std::string& /*language*/,
                                                     Deadline /*deadline*/) {
  return std::nullopt;
}

}  // namespace deskhand
