// Reads text with Windows.Media.Ocr. The Windows Runtime is loaded by the first call.
#include "platform/text_recognition.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "base/format.hpp"
#include "base/text.hpp"
#include "imaging/picture.hpp"
#include "os/windows/delay_load.hpp"
#include "os/windows/job.hpp"
#include "platform/windows/ocr/interfaces.hpp"

// After windows.h.
#include <roapi.h>
#include <winstring.h>

namespace deskhand {
namespace win::runtime {
namespace {

constexpr const char* engine_name = "Windows.Media.Ocr";

void delete_hstring(HSTRING text) { DELAYED("combase.dll", WindowsDeleteString)(text); }
using Hstring = Handle<std::remove_pointer_t<HSTRING>, delete_hstring>;

void require_success(HRESULT result) {
  if (FAILED(result))
    throw system_error(formatted("read text with {}", engine_name), static_cast<DWORD>(result));
}

Hstring hstring_of(std::string_view text) {
  const std::wstring units = wide(text);
  Hstring made;
  require_success(DELAYED("combase.dll", WindowsCreateString)(
      units.c_str(), static_cast<UINT32>(units.size()), out(made)));
  return made;
}

std::string text_of_hstring(HSTRING text) {
  UINT32 length = 0;
  const wchar_t* units = DELAYED("combase.dll", WindowsGetStringRawBuffer)(text, &length);
  return narrow({units, length});
}

template <typename Factory>
Com<Factory> factory_of() {
  void* factory = nullptr;
  const HRESULT result = DELAYED("combase.dll", RoGetActivationFactory)(
      hstring_of(Factory::class_name).get(), Factory::iid, &factory);
  if (FAILED(result))
    throw Error(Code::Unsupported, formatted("this Windows has no {}", Factory::class_name));
  return Com<Factory>(static_cast<Factory*>(factory));
}

template <typename Item>
std::vector<Com<Item>> items_of(IVectorView<Item>& view) {
  UINT32 size = 0;
  require_success(view.get_Size(&size));
  std::vector<Com<Item>> items(size);
  for (UINT32 index = 0; index < size; ++index)
    require_success(view.GetAt(index, out(items[index])));
  return items;
}

/// Returns the BCP 47 tag for Tesseract's name of a language that Windows can read.
std::optional<std::string_view> language_tag(std::string_view name) {
  const std::map<std::string_view, std::string_view> tags{
      {"ara", "ar"},          {"bos", "bs-Latn"},     {"bul", "bg"},      {"ces", "cs"},
      {"chi_sim", "zh-Hans"}, {"chi_tra", "zh-Hant"}, {"dan", "da"},      {"deu", "de"},
      {"ell", "el"},          {"eng", "en"},          {"fin", "fi"},      {"fra", "fr"},
      {"hrv", "hr"},          {"hun", "hu"},          {"ita", "it"},      {"jpn", "ja"},
      {"kor", "ko"},          {"nld", "nl"},          {"nor", "nb"},      {"pol", "pl"},
      {"por", "pt"},          {"ron", "ro"},          {"rus", "ru"},      {"slk", "sk"},
      {"slv", "sl"},          {"spa", "es"},          {"srp", "sr-Cyrl"}, {"srp_latn", "sr-Latn"},
      {"swe", "sv"},          {"tur", "tr"}};
  const auto found = tags.find(name);
  return found == tags.end() ? std::nullopt : std::optional(found->second);
}

Com<IOcrEngine> engine_for(IOcrEngineStatics& engines, const std::string& name) {
  Com<IOcrEngine> engine;
  if (name.empty()) {
    require_success(engines.TryCreateFromUserProfileLanguages(out(engine)));
  } else if (const std::optional<std::string_view> tag = language_tag(name)) {
    Com<IInspectable> language;
    require_success(
        factory_of<ILanguageFactory>()->CreateLanguage(hstring_of(*tag).get(), out(language)));
    require_success(engines.TryCreateFromLanguage(language.get(), out(engine)));
  } else {
    throw Error(Code::Unsupported, formatted("{} does not read {}", engine_name, quote(name)));
  }
  if (engine) return engine;
  throw Error(Code::Unsupported, formatted("{} has no language pack for {}", engine_name,
                                           name.empty() ? "the user's languages" : quote(name)));
}

Com<IInspectable> software_bitmap_of(Image& image) {
  // The bitmap has an alpha channel, in which 0 would make a pixel invisible.
  for (Pixel& pixel : image.pixels) pixel |= ~colour_bits;
  Com<IInspectable> buffer;
  require_success(factory_of<ICryptographicBufferStatics>()->CreateFromByteArray(
      static_cast<UINT32>(image.pixels.size() * sizeof(Pixel)),
      reinterpret_cast<BYTE*>(image.pixels.data()), out(buffer)));
  Com<IInspectable> bitmap;
  require_success(factory_of<ISoftwareBitmapStatics>()->CreateCopyFromBuffer(
      buffer.get(), bgra8_format, image.width, image.height, out(bitmap)));
  return bitmap;
}

Com<IOcrResult> await_result(IOcrOperation& operation, Deadline deadline) {
  void* found = nullptr;
  require_success(operation.QueryInterface(IAsyncInfo::iid, &found));
  const Com<IAsyncInfo> progress(static_cast<IAsyncInfo*>(found));
  for (INT32 status = IAsyncInfo::started; status == IAsyncInfo::started;) {
    deadline.sleep(Duration{5});
    require_success(progress->get_Status(&status));
  }
  Com<IOcrResult> result;
  require_success(operation.GetResults(out(result)));
  require_success(result ? S_OK : E_UNEXPECTED);
  return result;
}

/// Converts a rectangle of the engine's result into the pixels of the original picture.
struct Placement {
  /// The engine straightens slanted text, and gives its rectangles in the straightened picture.
  /// This is the clockwise angle around the picture's centre that undoes the straightening.
  double radians = 0;
  double centre_x = 0;
  double centre_y = 0;
  double scale = 1;

  Rect original(const FloatRect& rect) const {
    const double x = rect.x + (rect.width / 2) - centre_x;
    const double y = rect.y + (rect.height / 2) - centre_y;
    const double middle_x = centre_x + (x * std::cos(radians)) - (y * std::sin(radians));
    const double middle_y = centre_y + (x * std::sin(radians)) + (y * std::cos(radians));
    const auto pixels = [&](double length) {
      return static_cast<int>(std::lround(length / scale));
    };
    return {pixels(middle_x - (rect.width / 2)), pixels(middle_y - (rect.height / 2)),
            std::max(1, pixels(rect.width)), std::max(1, pixels(rect.height))};
  }
};

double angle_in_radians(IOcrResult& result) {
  Com<IDoubleReference> angle;
  require_success(result.get_TextAngle(out(angle)));
  double degrees = 0;
  if (angle) require_success(angle->get_Value(&degrees));
  return degrees * std::numbers::pi / 180;
}

std::vector<Word> words_of_result(IOcrResult& result, const Placement& placement) {
  std::vector<Word> found;
  Com<IVectorView<IOcrLine>> lines;
  require_success(result.get_Lines(out(lines)));
  for (const Com<IOcrLine>& line : items_of(*lines)) {
    Com<IVectorView<IOcrWord>> words;
    require_success(line->get_Words(out(words)));
    for (const Com<IOcrWord>& word : items_of(*words)) {
      Hstring text;
      FloatRect rect;
      require_success(word->get_Text(out(text)));
      require_success(word->get_BoundingRect(&rect));
      found.push_back({text_of_hstring(text.get()), placement.original(rect)});
    }
  }
  return found;
}

std::vector<Word> recognize_words(const Image& image, const std::string& language,
                                  Deadline deadline) {
  const Com<IOcrEngineStatics> engines = factory_of<IOcrEngineStatics>();
  const Com<IOcrEngine> engine = engine_for(*engines, language);
  UINT32 max_side = 0;
  require_success(engines->get_MaxImageDimension(&max_side));
  // The letters on a screen are small for the engine, and it finds nothing in a tiny picture.
  constexpr int min_side = 64;
  const double scale =
      std::min(2.0, static_cast<double>(max_side) / std::max(image.width, image.height));
  Image input = resampled(image, scale, min_side);
  Com<IOcrOperation> operation;
  const Com<IInspectable> bitmap = software_bitmap_of(input);
  require_success(engine->RecognizeAsync(bitmap.get(), out(operation)));
  const Com<IOcrResult> result = await_result(*operation, deadline);
  return words_of_result(*result,
                         {angle_in_radians(*result), input.width / 2.0, input.height / 2.0, scale});
}

}  // namespace
}  // namespace win::runtime

std::optional<RecognizedWords> recognize_with_system(const Image& image,
                                                     const std::string& language,
                                                     Deadline deadline) {
  const auto words = std::make_shared<std::vector<Word>>();
  win::Job([words, image, language](win::Heartbeat& heartbeat) {
    *words = win::runtime::recognize_words(image, language, heartbeat.deadline());
  }).wait(deadline);
  return RecognizedWords{win::runtime::engine_name, std::move(*words)};
}

}  // namespace deskhand
