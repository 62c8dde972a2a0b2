#include "engine/capture/text_reading.hpp"

#include <optional>
#include <utility>

#include "base/error.hpp"
#include "base/format.hpp"
#include "engine/capture/tesseract.hpp"
#include "model/secrets.hpp"
#include "platform/text_recognition.hpp"

namespace deskhand {
namespace {

TextInPicture read_unmasked(Session& session, const Image& image, const std::string& language) {
  std::optional<Error> system_failure;
  try {
    if (const auto found = recognize_with_system(image, language, session.deadline))
      return {found->engine, phrases_of(found->words)};
  } catch (const Error& error) {
    session.deadline.check();
    system_failure = error;
  }
  try {
    TextInPicture text{"Tesseract", phrases_of(read_with_tesseract(session, image, language))};
    if (system_failure && system_failure->code != Code::Unsupported)
      session.notes.push_back(formatted("{}, so Tesseract read the text", system_failure->what()));
    return text;
  } catch (const Error& error) {
    if (!system_failure || error.code != Code::Unsupported) throw;
    throw Error(system_failure->code,
                formatted("{}, and Tesseract is not installed", system_failure->what()),
                "add the language, with its optical character recognition, in the system's "
                "settings, or install Tesseract");
  }
}

}  // namespace

TextInPicture read_text(Session& session, const Image& image, const std::string& language) {
  TextInPicture found = read_unmasked(session, image, language);
  for (Phrase& phrase : found.phrases) {
    const std::string text = masked(session.context, phrase.text);
    if (std::exchange(phrase.text, text) != text) phrase.words = {{text, phrase.rect}};
  }
  return found;
}

}  // namespace deskhand
