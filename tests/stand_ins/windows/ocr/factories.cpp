// A stand-in for the four Windows Runtime classes that text recognition uses. It reads no text. It
// reports the words "Magenta" and "Option" at the magenta pixels of the bitmap that it was given.
//
// Its methods are placed by their numbers in https://github.com/microsoft/windows-rs, and it shares
// no declaration with deskhand, so a method in the wrong place fails. STAND_IN_OCR may be
// "slanted", "failing" or "endless".
#include <array>
#include <map>
#include <vector>

#include "model/geometry.hpp"
#include "model/image.hpp"
#include "os/console.hpp"
#include "os/windows/win32.hpp"

// After windows.h.
#include <winstring.h>

namespace deskhand::stand_in {
namespace {

constexpr INT32 max_side = 1000;

/// Every object has this one type. No object is ever freed.
struct Object {
  using Method = void (*)();
  /// The first six places are those of IInspectable.
  using Methods = std::array<Method, 16>;

  const Methods* methods = nullptr;
  /// The one interface that the object has beside its own.
  std::wstring iid;
  Object* other = nullptr;
  std::vector<Object*> items;
  std::wstring text;
  std::array<float, 4> rect{};
  std::vector<Pixel> pixels;
  int polls = 0;
};

std::string mode() { return variable(process_context().environment, "STAND_IN_OCR"); }

template <typename Value>
HRESULT give(Value* result, Value value) {
  *result = value;
  return S_OK;
}

/// Wraps a lambda without captures as an entry of a table of methods.
template <typename Lambda>
Object::Method method(Lambda lambda) {
  return reinterpret_cast<Object::Method>(+lambda);
}

HRESULT query_interface(Object* self, const IID& iid, Object** found) {
  std::array<wchar_t, 40> text{};
  StringFromGUID2(iid, text.data(), static_cast<int>(text.size()));
  *found = self->iid == text.data() ? self->other : nullptr;
  return *found == nullptr ? E_NOINTERFACE : S_OK;
}

/// The numbers count from the first method after IInspectable's.
Object* make(const std::map<std::size_t, Object::Method>& numbered, Object object = {}) {
  auto* const methods = new Object::Methods;
  methods->fill(method([] { return E_NOTIMPL; }));
  methods->at(0) = reinterpret_cast<Object::Method>(query_interface);
  methods->at(1) = methods->at(2) = method([] { return ULONG{1}; });
  for (const auto& [number, entry] : numbered) methods->at(6 + number) = entry;
  object.methods = methods;
  return new Object(std::move(object));
}

Object* vector_view(std::vector<Object*> items) {
  return make({{0, method([](Object* self, UINT32 index, Object** item) {
                  return give(item, self->items.at(index));
                })},
               {1, method([](Object* self, UINT32* size) {
                  return give(size, static_cast<UINT32>(self->items.size()));
                })}},
              {.items = std::move(items)});
}

Object* word(const wchar_t* text, const Rect& rect) {
  const auto real = [](int number) { return static_cast<float>(number); };
  return make(
      {{0, method([](Object* self, std::array<float, 4>* result) {
          return give(result, self->rect);
        })},
       {1, method([](Object* self, HSTRING* result) {
          return WindowsCreateString(self->text.c_str(), static_cast<UINT32>(self->text.size()),
                                     result);
        })}},
      {.text = text, .rect = {real(rect.x), real(rect.y), real(rect.width), real(rect.height)}});
}

HRESULT give_items(Object* self, Object** view) { return give(view, vector_view(self->items)); }

HRESULT give_angle(Object* /*self*/, Object** angle) {
  if (mode() != "slanted") return give<Object*>(angle, nullptr);
  return give(angle,
              make({{0, method([](Object*, double* degrees) { return give(degrees, 90.0); })}}));
}

Object* result_for(const Object& bitmap) {
  const int width = static_cast<int>(bitmap.rect[2]);
  const int height = static_cast<int>(bitmap.rect[3]);
  Rect found;
  int index = 0;
  for (const Pixel pixel : bitmap.pixels) {
    if (pixel == 0xFFFF00FF) found = enclosure(found, {index % width, index / width, 1, 1});
    ++index;
  }
  // Text that is turned clockwise by 90 degrees is reported where it lies after it is turned back.
  const Point middle = mode() == "slanted" ? Point{(width / 2) + found.centre().y - (height / 2),
                                                   (height / 2) - found.centre().x + (width / 2)}
                                           : found.centre();
  Object* line = make({{0, reinterpret_cast<Object::Method>(give_items)}},
                      {.items = {word(L"Magenta", {middle.x - 8, middle.y - 8, 16, 16}),
                                 word(L"Option", {0, 0, 16, 16})}});
  return make({{0, reinterpret_cast<Object::Method>(give_items)},
               {1, reinterpret_cast<Object::Method>(give_angle)}},
              {.items = {line}});
}

HRESULT recognize(Object* /*self*/, Object* bitmap, Object** operation) {
  constexpr int polls_until_done = 3;
  Object* progress = make(
      {{1, method([](Object* self, INT32* status) {
          const INT32 end = mode() == "failing" ? 3 : 1;
          return give(status, mode() == "endless" || ++self->polls < polls_until_done ? 0 : end);
        })}});
  const auto get_results = [](Object* self, Object** result) {
    if (self->other->polls < polls_until_done) return E_UNEXPECTED;
    return mode() == "failing" ? E_FAIL : give(result, self->items.front());
  };
  return give(operation,
              make({{2, method(get_results)}}, {.iid = L"{00000036-0000-0000-C000-000000000046}",
                                                .other = progress,
                                                .items = {result_for(*bitmap)}}));
}

Object* engine() { return make({{0, reinterpret_cast<Object::Method>(recognize)}}); }

Object* engine_factory() {
  return make({{0, method([](Object*, INT32* side) { return give(side, max_side); })},
               {3, method([](Object*, Object* language, Object** made) {
                  return give(made, language->text == L"de" ? engine() : nullptr);
                })},
               {4, method([](Object*, Object** made) { return give(made, engine()); })}},
              {.iid = L"{5BFFA85A-3384-3540-9940-699120D428A8}"});
}

Object* language_factory() {
  return make({{0, method([](Object*, HSTRING tag, Object** made) {
                  return give(made, make({}, {.text = WindowsGetStringRawBuffer(tag, nullptr)}));
                })}},
              {.iid = L"{9B0252AC-0C27-44F8-B792-9793FB66C63E}"});
}

Object* buffer_factory() {
  return make({{3, method([](Object*, UINT32 bytes, const Pixel* pixels, Object** made) {
                  return give(made,
                              make({}, {.pixels = {pixels, pixels + (bytes / sizeof(Pixel))}}));
                })}},
              {.iid = L"{320B7E22-3CB0-4CDF-8663-1D28910065EB}"});
}

Object* bitmap_factory() {
  const auto copy = [](Object*, Object* buffer, INT32 format, INT32 width, INT32 height,
                       Object** made) {
    constexpr INT32 bgra8 = 87;
    if (format != bgra8 || std::max(width, height) > max_side ||
        static_cast<INT32>(buffer->pixels.size()) != width * height)
      return E_INVALIDARG;
    return give(made,
                make({}, {.rect = {0, 0, static_cast<float>(width), static_cast<float>(height)},
                          .pixels = buffer->pixels}));
  };
  return make({{3, method(copy)}}, {.iid = L"{DF0385DB-672F-4A9D-806E-C2442F343E86}"});
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): Windows looks this name up.
extern "C" HRESULT WINAPI DllGetActivationFactory(HSTRING class_name, void** factory) {
  const std::map<std::wstring, Object* (*)()> makers{
      {L"Windows.Media.Ocr.OcrEngine", engine_factory},
      {L"Windows.Globalization.Language", language_factory},
      {L"Windows.Security.Cryptography.CryptographicBuffer", buffer_factory},
      {L"Windows.Graphics.Imaging.SoftwareBitmap", bitmap_factory}};
  const auto found = makers.find(WindowsGetStringRawBuffer(class_name, nullptr));
  if (found == makers.end()) return CLASS_E_CLASSNOTAVAILABLE;
  Object* made = found->second();
  made->other = made;
  return give<void*>(factory, made);
}

}  // namespace deskhand::stand_in
