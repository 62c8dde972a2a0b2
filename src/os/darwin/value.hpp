// Owns a CoreFoundation object, and converts it to and from plain values.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "os/darwin/frameworks/core_foundation.hpp"

namespace deskhand::mac {

/// Programs report values of any type, so each conversion tests the type first. A value of another
/// type, and an empty `Value`, convert to nothing.
class Value {
 public:
  Value() = default;
  Value(const Value& other)
      : object_(other.object_ == nullptr ? nullptr : CFRetain(other.object_)) {}
  Value(Value&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  Value& operator=(Value other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Value() {
    if (object_ != nullptr) CFRelease(object_);
  }

  /// Takes over the result of a function that has "Create" or "Copy" in its name.
  static Value adopt(CFTypeRef object);
  /// Shares the result of any other function.
  static Value share(CFTypeRef object);

  static Value of_text(std::string_view text);
  static Value of_number(double number);
  static Value of_flag(bool flag);
  static Value of_bytes(std::string_view bytes);
  static Value of_items(std::span<const Value> items);
  static Value of_entry(CFTypeRef key, const Value& value);
  /// Returns the URL of a file or a folder.
  static Value of_path(const std::string& path);

  CFTypeRef get() const { return object_; }
  explicit operator bool() const { return object_ != nullptr; }
  bool is(CFTypeID type) const { return object_ != nullptr && CFGetTypeID(object_) == type; }
  /// Returns the place into which a "Copy" function writes its result. The value must be empty.
  CFTypeRef* receive() { return &object_; }

  /// Gives the UTF-16 units of a string, with or without attributes.
  std::optional<std::u16string> units() const;
  /// Gives the text of a string or a URL.
  std::optional<std::string> text() const;
  /// Gives a number, or a boolean as 0 or 1.
  std::optional<double> number() const;
  /// Gives a boolean, or whether a number is not 0.
  std::optional<bool> flag() const;
  /// The bytes live as long as this value.
  std::optional<std::string_view> bytes() const;
  /// Gives the path of a file URL.
  std::optional<std::string> path() const;
  std::vector<Value> items() const;
  Value entry(CFTypeRef key) const;
  Value entry_named(std::string_view key) const { return entry(of_text(key).get()); }

 private:
  CFTypeRef object_ = nullptr;
};

}  // namespace deskhand::mac
