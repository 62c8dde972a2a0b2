// The stand-in for CoreFoundation. It aborts where the real framework would crash.
#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "macos/frameworks/objects.hpp"

namespace deskhand::mac::exported {
namespace {

CFTypeID id_of(Kind kind) { return static_cast<CFTypeID>(kind); }
Object& any_object(CFTypeRef object) {
  return checked(object, static_cast<Kind>(CFGetTypeID(object)));
}

/// A file's URL here is its path with only the spaces and percent signs escaped.
CFTypeRef url_of_path(std::string_view path) {
  std::string address = "file://";
  for (const char byte : path) {
    if (byte != ' ' && byte != '%') address += byte;
    if (byte == ' ') address += "%20";
    if (byte == '%') address += "%25";
  }
  return object_from({{"$url", {address}}});
}

std::string path_of_url(CFTypeRef url) {
  std::string path = text_of(CFURLGetString(url));
  if (!path.starts_with("file://")) return {};
  for (std::size_t at = path.find('%'); at != std::string::npos; at = path.find('%', at + 1))
    path.replace(at, 3, 1, static_cast<char>(std::stoi(path.substr(at + 1, 2), nullptr, 16)));
  return path.substr(std::strlen("file://"));
}

}  // namespace

extern "C" {

const CFTypeRef kCFBooleanTrue = make(Kind::Flag, true);
const CFTypeRef kCFBooleanFalse = make(Kind::Flag, false);
const CFCallBacks kCFTypeArrayCallBacks{};
const CFCallBacks kCFTypeDictionaryKeyCallBacks{};
const CFCallBacks kCFTypeDictionaryValueCallBacks{};

CFTypeID CFStringGetTypeID() { return id_of(Kind::String); }
CFTypeID CFAttributedStringGetTypeID() { return id_of(Kind::AttributedString); }
CFTypeID CFNumberGetTypeID() { return id_of(Kind::Number); }
CFTypeID CFBooleanGetTypeID() { return id_of(Kind::Flag); }
CFTypeID CFDateGetTypeID() { return id_of(Kind::Date); }
CFTypeID CFDataGetTypeID() { return id_of(Kind::Data); }
CFTypeID CFArrayGetTypeID() { return id_of(Kind::Array); }
CFTypeID CFDictionaryGetTypeID() { return id_of(Kind::Dictionary); }
CFTypeID CFURLGetTypeID() { return id_of(Kind::Url); }

CFTypeID CFGetTypeID(CFTypeRef object) {
  require(object != nullptr, "an object must not be null");
  return id_of(static_cast<const Object*>(object)->kind);
}

CFTypeRef CFRetain(CFTypeRef object) {
  ++any_object(object).references;
  return object;
}

void CFRelease(CFTypeRef object) {
  if (--any_object(object).references == 0) delete static_cast<const Object*>(object);
}

Boolean CFEqual(CFTypeRef first, CFTypeRef second) {
  const Object& one = any_object(first);
  const Object& other = any_object(second);
  return one.kind == other.kind && one.data == other.data && one.units == other.units;
}

CFTypeRef CFStringCreateWithCharacters(CFTypeRef, const UniChar* units, CFIndex length) {
  Object* string = make(Kind::String);
  string->units.assign(units, static_cast<std::size_t>(length));
  return string;
}

CFIndex CFStringGetLength(CFTypeRef string) {
  return std::ssize(checked(string, Kind::String).units);
}

void CFStringGetCharacters(CFTypeRef string, CFRange range, UniChar* units) {
  require(range.location >= 0 && range.location + range.length <= CFStringGetLength(string),
          "a range must lie within its string");
  std::copy_n(checked(string, Kind::String).units.begin() + range.location, range.length, units);
}

CFTypeRef CFAttributedStringGetString(CFTypeRef string) {
  return checked(string, Kind::AttributedString).parts.front();
}

CFTypeRef CFAttributedStringGetAttributes(CFTypeRef string, CFIndex at, CFRange* run) {
  const std::vector<CFTypeRef>& parts = checked(string, Kind::AttributedString).parts;
  *run = {};
  for (std::size_t index = 1;; index += 2) {
    require(index < parts.size(), "an index must lie within its attributed string");
    run->location += run->length;
    run->length = checked(parts[index], Kind::Number).data.get<CFIndex>() - run->location;
    if (at < run->location + run->length) return parts[index + 1];
  }
}

CFTypeRef CFNumberCreate(CFTypeRef, CFIndex type, const void* number) {
  require(type == kCFNumberFloat64Type, "the stand-in has only doubles");
  return make(Kind::Number, *static_cast<const double*>(number));
}

Boolean CFNumberGetValue(CFTypeRef object, CFIndex type, void* number) {
  require(type == kCFNumberFloat64Type, "the stand-in has only doubles");
  *static_cast<double*>(number) = checked(object, Kind::Number).data;
  return 1;
}

Boolean CFBooleanGetValue(CFTypeRef flag) { return checked(flag, Kind::Flag).data.get<bool>(); }
double CFDateGetAbsoluteTime(CFTypeRef date) { return checked(date, Kind::Date).data; }

CFTypeRef CFDataCreate(CFTypeRef, const std::uint8_t* bytes, CFIndex length) {
  return data_with({bytes, bytes + length});
}

CFIndex CFDataGetLength(CFTypeRef data) { return std::ssize(checked(data, Kind::Data).bytes); }

const std::uint8_t* CFDataGetBytePtr(CFTypeRef data) {
  return reinterpret_cast<const std::uint8_t*>(checked(data, Kind::Data).bytes.data());
}

CFTypeRef CFArrayCreate(CFTypeRef, const CFTypeRef* items, CFIndex count,
                        const CFCallBacks* calls) {
  require(calls == &kCFTypeArrayCallBacks, "an array of objects needs their callbacks");
  Object* array = make(Kind::Array);
  std::transform(items, items + count, std::back_inserter(array->parts), CFRetain);
  return array;
}

CFIndex CFArrayGetCount(CFTypeRef array) { return std::ssize(checked(array, Kind::Array).parts); }

CFTypeRef CFArrayGetValueAtIndex(CFTypeRef array, CFIndex index) {
  require(index >= 0 && index < CFArrayGetCount(array), "an index must lie within its array");
  return checked(array, Kind::Array).parts[static_cast<std::size_t>(index)];
}

CFTypeRef CFDictionaryCreate(CFTypeRef, const CFTypeRef* keys, const CFTypeRef* values,
                             CFIndex count, const CFCallBacks* key_calls,
                             const CFCallBacks* value_calls) {
  require(key_calls == &kCFTypeDictionaryKeyCallBacks &&
              value_calls == &kCFTypeDictionaryValueCallBacks,
          "a dictionary of objects needs their callbacks");
  Object* dictionary = make(Kind::Dictionary);
  for (CFIndex index = 0; index < count; ++index)
    dictionary->parts.insert(dictionary->parts.end(),
                             {CFRetain(keys[index]), CFRetain(values[index])});
  return dictionary;
}

CFTypeRef CFDictionaryGetValue(CFTypeRef dictionary, CFTypeRef key) {
  const std::vector<CFTypeRef>& parts = checked(dictionary, Kind::Dictionary).parts;
  for (std::size_t index = 0; index < parts.size(); index += 2) {
    if (CFEqual(parts[index], key) != 0) return parts[index + 1];
  }
  return nullptr;
}

CFTypeRef CFURLCreateWithString(CFTypeRef, CFTypeRef address, CFTypeRef) {
  const std::string text = text_of(address);
  return text.find(' ') == std::string::npos ? object_from({{"$url", {text}}}) : nullptr;
}

CFTypeRef CFURLCreateFromFileSystemRepresentation(CFTypeRef, const char* path, CFIndex length,
                                                  Boolean) {
  return url_of_path({path, static_cast<std::size_t>(length)});
}

CFTypeRef CFURLCreateFilePathURL(CFTypeRef, CFTypeRef url, CFTypeRef*) {
  return path_of_url(url).empty() ? nullptr : CFRetain(url);
}

Boolean CFURLGetFileSystemRepresentation(CFTypeRef url, Boolean, char* buffer, CFIndex size) {
  const std::string path = path_of_url(url);
  if (std::ssize(path) >= size) return 0;
  std::copy_n(path.c_str(), path.size() + 1, buffer);
  return 1;
}

CFTypeRef CFURLGetString(CFTypeRef url) { return checked(url, Kind::Url).parts.front(); }

// A bundle here has its identifier in a plain file, and a program of its own name.
CFTypeRef CFBundleCreate(CFTypeRef, CFTypeRef url) {
  const std::filesystem::path folder = path_of_url(url);
  std::string identifier;
  if (!(std::ifstream(folder / "Contents/identifier") >> identifier)) return nullptr;
  Object* bundle = make(Kind::Bundle);
  bundle->parts = {object_from(identifier),
                   url_of_path((folder / "Contents/MacOS" / folder.stem()).string())};
  return bundle;
}

CFTypeRef CFBundleGetIdentifier(CFTypeRef bundle) { return checked(bundle, Kind::Bundle).parts[0]; }

CFTypeRef CFBundleCopyExecutableURL(CFTypeRef bundle) {
  return CFRetain(checked(bundle, Kind::Bundle).parts[1]);
}

}  // extern "C"

}  // namespace deskhand::mac::exported
