#include "os/darwin/value.hpp"

#include <array>
#include <cmath>

#include "base/text.hpp"

namespace deskhand::mac {

Value Value::adopt(CFTypeRef object) {
  Value value;
  value.object_ = object;
  return value;
}

Value Value::share(CFTypeRef object) {
  return adopt(object == nullptr ? nullptr : CFRetain(object));
}

Value Value::of_text(std::string_view text) {
  const std::u16string units = utf8_to_utf16(text);
  return adopt(CFStringCreateWithCharacters(nullptr, units.data(), std::ssize(units)));
}

Value Value::of_number(double number) {
  return adopt(CFNumberCreate(nullptr, kCFNumberFloat64Type, &number));
}

Value Value::of_flag(bool flag) { return share(flag ? kCFBooleanTrue() : kCFBooleanFalse()); }

Value Value::of_bytes(std::string_view bytes) {
  return adopt(CFDataCreate(nullptr, reinterpret_cast<const std::uint8_t*>(bytes.data()),
                            std::ssize(bytes)));
}

Value Value::of_items(std::span<const Value> items) {
  std::vector<CFTypeRef> objects;
  for (const Value& item : items) objects.push_back(item.get());
  return adopt(
      CFArrayCreate(nullptr, objects.data(), std::ssize(objects), &kCFTypeArrayCallBacks()));
}

Value Value::of_entry(CFTypeRef key, const Value& value) {
  return adopt(CFDictionaryCreate(nullptr, &key, &value.object_, 1,
                                  &kCFTypeDictionaryKeyCallBacks(),
                                  &kCFTypeDictionaryValueCallBacks()));
}

Value Value::of_path(const std::string& path) {
  return adopt(CFURLCreateFromFileSystemRepresentation(nullptr, path.data(), std::ssize(path), 0));
}

std::optional<std::u16string> Value::units() const {
  const CFTypeRef string =
      is(CFAttributedStringGetTypeID()) ? CFAttributedStringGetString(object_) : object_;
  if (string == nullptr || CFGetTypeID(string) != CFStringGetTypeID()) return std::nullopt;
  std::u16string all(static_cast<std::size_t>(CFStringGetLength(string)), u'\0');
  CFStringGetCharacters(string, {0, std::ssize(all)}, all.data());
  return all;
}

std::optional<std::string> Value::text() const {
  const std::optional<std::u16string> all =
      is(CFURLGetTypeID()) ? share(CFURLGetString(object_)).units() : units();
  return all ? std::optional(utf16_to_utf8(*all)) : std::nullopt;
}

std::optional<double> Value::number() const {
  if (is(CFBooleanGetTypeID())) return CFBooleanGetValue(object_) != 0 ? 1 : 0;
  if (!is(CFNumberGetTypeID())) return std::nullopt;
  // The call's result says only whether the number was rounded.
  double found = 0;
  CFNumberGetValue(object_, kCFNumberFloat64Type, &found);
  return std::isfinite(found) ? std::optional(found) : std::nullopt;
}

std::optional<bool> Value::flag() const {
  const std::optional<double> found = number();
  return found ? std::optional(*found != 0) : std::nullopt;
}

std::optional<std::string_view> Value::bytes() const {
  if (!is(CFDataGetTypeID())) return std::nullopt;
  return std::string_view(reinterpret_cast<const char*>(CFDataGetBytePtr(object_)),
                          static_cast<std::size_t>(CFDataGetLength(object_)));
}

std::optional<std::string> Value::path() const {
  if (!is(CFURLGetTypeID())) return std::nullopt;
  // Finder names a file by its id, as in file:///.file/id=1.2.
  const Value by_path = adopt(CFURLCreateFilePathURL(nullptr, object_, nullptr));
  std::array<char, 4096> buffer{};
  if (!by_path ||
      CFURLGetFileSystemRepresentation(by_path.get(), 1, buffer.data(), buffer.size()) == 0)
    return std::nullopt;
  return buffer.data();
}

std::vector<Value> Value::items() const {
  std::vector<Value> all;
  const CFIndex count = is(CFArrayGetTypeID()) ? CFArrayGetCount(object_) : 0;
  all.reserve(static_cast<std::size_t>(count));
  for (CFIndex index = 0; index < count; ++index)
    all.push_back(share(CFArrayGetValueAtIndex(object_, index)));
  return all;
}

Value Value::entry(CFTypeRef key) const {
  return is(CFDictionaryGetTypeID()) ? share(CFDictionaryGetValue(object_, key)) : Value();
}

}  // namespace deskhand::mac
