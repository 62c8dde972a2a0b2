#include "macos/frameworks/objects.hpp"

#include <cstdlib>
#include <fstream>

#include "base/text.hpp"

namespace deskhand::mac::exported {
namespace {

/// The kinds whose `data` is the value of their tag.
constexpr std::array<std::pair<std::string_view, Kind>, 3> tagged_kinds{
    {{"$element", Kind::Element}, {"$box", Kind::Boxed}, {"$date", Kind::Date}}};

Object* with_parts(Kind kind, const Json& parts) {
  Object* object = make(kind);
  for (const Json& part : parts) object->parts.push_back(object_from(part));
  return object;
}

}  // namespace

Object::~Object() {
  for (const CFTypeRef part : parts) CFRelease(part);
}

void require(bool condition, const std::string& rule) {
  if (condition) return;
  std::ofstream(path_on_mac("breaches"), std::ios::app) << rule << '\n';
  std::abort();
}

Object& checked(CFTypeRef reference, Kind kind) {
  require(reference != nullptr, "an object must not be null");
  Object& object = *static_cast<Object*>(const_cast<void*>(reference));
  require(object.kind == kind, "an object must be of the type that the function takes");
  return object;
}

Object* make(Kind kind, Json data) { return new Object(kind, std::move(data)); }

std::string text_of(CFTypeRef string) { return utf16_to_utf8(checked(string, Kind::String).units); }

CFTypeRef data_with(std::string bytes) {
  Object* data = make(Kind::Data);
  data->bytes = std::move(bytes);
  return data;
}

CFTypeRef object_from(const Json& value) {
  if (value.is_null()) return make(Kind::Null);
  if (value.is_boolean()) return make(Kind::Flag, value);
  if (value.is_number()) return make(Kind::Number, value);
  if (value.is_array()) return with_parts(Kind::Array, value);
  if (value.is_string()) {
    Object* string = make(Kind::String);
    string->units = utf8_to_utf16(value.get<std::string>());
    return string;
  }
  for (const auto& [tag, kind] : tagged_kinds) {
    if (value.contains(tag)) return make(kind, value.at(tag));
  }
  if (value.contains("$url")) return with_parts(Kind::Url, value["$url"]);
  // The parts are the text, and then the end and the attributes of each run.
  if (value.contains("$attributed"))
    return with_parts(Kind::AttributedString, value["$attributed"]);
  Json entries = Json::array();
  for (const auto& [key, entry] : value.items()) entries.insert(entries.end(), {Json(key), entry});
  return with_parts(Kind::Dictionary, entries);
}

Json json_from(CFTypeRef reference) {
  const Object& object = checked(reference, static_cast<Kind>(CFGetTypeID(reference)));
  if (object.kind == Kind::String) return text_of(reference);
  for (const auto& [tag, kind] : tagged_kinds) {
    if (object.kind == kind) return {{tag, object.data}};
  }
  if (object.kind != Kind::Array) return object.data;
  Json items = Json::array();
  for (const CFTypeRef part : object.parts) items.push_back(json_from(part));
  return items;
}

}  // namespace deskhand::mac::exported
