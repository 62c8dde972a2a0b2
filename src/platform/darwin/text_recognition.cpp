// Reads text from pixels with the Vision framework.

#include "platform/text_recognition.hpp"

#include <algorithm>
#include <cmath>
#include <future>
#include <map>
#include <thread>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "imaging/picture.hpp"
#include "os/codecs.hpp"
#include "os/darwin/frameworks/core_graphics.hpp"
#include "os/darwin/frameworks/system.hpp"
#include "os/darwin/value.hpp"
#include "os/handle.hpp"

namespace deskhand {
namespace mac {
namespace {

/// Returns Vision's names for Tesseract's names, which a plus sign separates.
std::vector<std::string> vision_languages(const std::string& language) {
  const std::map<std::string_view, std::string> known{
      {"eng", "en-US"}, {"fra", "fr-FR"}, {"ita", "it-IT"},       {"deu", "de-DE"},
      {"spa", "es-ES"}, {"por", "pt-BR"}, {"chi_sim", "zh-Hans"}, {"chi_tra", "zh-Hant"},
      {"kor", "ko-KR"}, {"jpn", "ja-JP"}, {"rus", "ru-RU"},       {"ukr", "uk-UA"}};
  std::vector<std::string> tags;
  for (const std::string_view name : split(language, '+')) {
    if (name.empty()) continue;
    if (!known.contains(name))
      throw Error(Code::Unsupported, formatted("Vision does not read {}", quote(name)));
    tags.push_back(known.at(name));
  }
  return tags;
}

/// Vision gives fractions of the picture, from its bottom left corner.
Rect rect_of_observation(CFTypeRef observation, const Rect& picture) {
  // Asking by key avoids a method that returns a rectangle, which Intel calls in another way.
  CGRect box{};
  send_message<void>(send_message(observation, "valueForKey:", Value::of_text("boundingBox").get()),
                     "getValue:size:", &box, sizeof box);
  const auto scaled = [](double share, int length) {
    return static_cast<int>(std::lround(share * length));
  };
  return {scaled(box.origin.x, picture.width),
          scaled(1 - box.origin.y - box.size.height, picture.height),
          scaled(box.size.width, picture.width), scaled(box.size.height, picture.height)};
}

void add_words_of_line(CFTypeRef line, const Rect& picture, std::vector<Word>& words) {
  for (const Value& best : Value::share(send_message(line, "topCandidates:", 1UL)).items()) {
    const std::u16string text =
        Value::share(send_message(best.get(), "string")).units().value_or(u"");
    for (std::size_t begin = text.find_first_not_of(u' '); begin < text.size();) {
      const std::size_t end = std::min(text.find(u' ', begin), text.size());
      const CFRange range{static_cast<CFIndex>(begin), static_cast<CFIndex>(end - begin)};
      const CFTypeRef word = send_message(best.get(), "boundingBoxForRange:error:", range, nullptr);
      words.push_back({utf16_to_utf8(text.substr(begin, end - begin)),
                       rect_of_observation(word == nullptr ? line : word, picture)});
      begin = text.find_first_not_of(u' ', end);
    }
  }
}

std::vector<Word> recognize(const std::string& file, const Rect& picture,
                            const std::vector<std::string>& languages) {
  // The classes exist only once their framework is loaded.
  load_symbol(vision_library, "VNErrorDomain");
  const Handle<void, objc_autoreleasePoolPop> pool(objc_autoreleasePoolPush());
  const Value request = Value::adopt(send_message(objc_getClass("VNRecognizeTextRequest"), "new"));
  const Value handler =
      Value::adopt(send_message(send_message(objc_getClass("VNImageRequestHandler"), "alloc"),
                                "initWithData:options:", Value::of_bytes(file).get(),
                                send_message(objc_getClass("NSDictionary"), "dictionary")));
  if (!request || !handler) throw Error(Code::Unsupported, "this system's Vision reads no text");
  // A correction would turn a code or a file name into a word.
  send_message<void>(request.get(), "setUsesLanguageCorrection:", false);
  std::vector<Value> tags(languages.size());
  std::ranges::transform(languages, tags.begin(), Value::of_text);
  if (tags.empty()) {
    send_message<void>(request.get(), "setAutomaticallyDetectsLanguage:", true);
  } else {
    send_message<void>(request.get(), "setRecognitionLanguages:", Value::of_items(tags).get());
  }
  if (send_message<Boolean>(handler.get(), "performRequests:error:",
                            Value::of_items({&request, 1}).get(), nullptr) == 0)
    throw Error(Code::Failed, "Vision could not read the picture");
  std::vector<Word> words;
  for (const Value& line : Value::share(send_message(request.get(), "results")).items())
    add_words_of_line(line.get(), picture, words);
  return words;
}

}  // namespace
}  // namespace mac

// A picture has one pixel for each point, and Vision reads such small letters better when they are
// enlarged. Vision blocks without a limit, so it runs on a thread that can be left behind.
std::optional<RecognizedWords> recognize_with_system(const Image& image,
                                                     const std::string& language,
                                                     Deadline deadline) {
  std::packaged_task<std::vector<Word>()> task([languages = mac::vision_languages(language),
                                                file = encode_image(resampled(image, 2, 1), {}),
                                                picture = Rect{0, 0, image.width, image.height}] {
    return mac::recognize(file, picture, languages);
  });
  std::future<std::vector<Word>> words = task.get_future();
  std::thread(std::move(task)).detach();
  while (words.wait_for(Deadline::max_block_time) != std::future_status::ready) deadline.check();
  return RecognizedWords{"Vision", words.get()};
}

}  // namespace deskhand
