// The objects of the stand-in frameworks. Each object is a heap block of its own, so the sanitizers
// see a missing release, an extra release, and a use after the release.
#pragma once

#include <atomic>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "macos/frameworks/connection.hpp"
#include "os/darwin/frameworks/application_services.hpp"

namespace deskhand::mac::exported {

enum class Kind : std::uint8_t {
  Null = 1,
  String,
  AttributedString,
  Number,
  Flag,
  Date,
  Data,
  Array,
  Dictionary,
  Url,
  Bundle,
  RunLoop,
  Element,
  Boxed,
  Observer,
  Event,
  Pasteboard,
  InputSource,
  Instance,
};

struct Object {
  Object(Kind own_kind, Json own_data) : kind(own_kind), data(std::move(own_data)) {}
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  ~Object();

  Kind kind;
  Json data;
  std::atomic<int> references = 1;
  /// The content of a string, and the content of a data object.
  std::u16string units;
  std::string bytes;
  /// The objects that this object owns. A dictionary has a key and then its value.
  std::vector<CFTypeRef> parts;
  /// An element's messaging timeout, in seconds.
  std::atomic<float> timeout = 6;
  /// An observer's stream of notifications, and the function that gets them.
  std::unique_ptr<Connection> stream;
  AXObserverCallback callback = nullptr;
  void* context = nullptr;
};

/// Records the breach for the test, and aborts, unless the condition holds.
void require(bool condition, const std::string& rule);
/// Returns the object, which must not be null and must be of this kind.
Object& checked(CFTypeRef reference, Kind kind);
Object* make(Kind kind, Json data = {});

std::string text_of(CFTypeRef string);
CFTypeRef data_with(std::string bytes);

/// These convert between objects and the values that the stand-in programs exchange. An object that
/// JSON lacks is a dictionary with one key, such as {"$element": [PID, ID]}.
CFTypeRef object_from(const Json& value);
Json json_from(CFTypeRef reference);

}  // namespace deskhand::mac::exported
