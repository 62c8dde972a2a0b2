// One element of AX, with calls that end by a deadline.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/deadline.hpp"
#include "base/error.hpp"
#include "model/geometry.hpp"
#include "os/darwin/frameworks/application_services.hpp"
#include "os/darwin/frameworks/core_graphics.hpp"
#include "os/darwin/value.hpp"
#include "os/process.hpp"

namespace deskhand::mac {

Rect rounded_rect(const CGRect& rect);
std::optional<CFRange> range_in(const Value& boxed);
Value boxed_range(CFRange range);

/// Returns whether `name` is one of `names`.
bool is_any(std::string_view name, std::initializer_list<std::string_view> names);

/// The values of several attributes of one element. An attribute that the element lacks, or that
/// was not asked for, is an empty value or holds an error, and so converts to nothing.
class Attributes {
 public:
  void add(const char* name, Value value) { values_.emplace_back(name, std::move(value)); }
  void merge(Attributes more);

  const Value& operator[](std::string_view name) const;
  std::string text(std::string_view name) const { return (*this)[name].text().value_or(""); }
  bool is_true(std::string_view name) const { return (*this)[name].flag() == true; }
  /// Needs "AXPosition" and "AXSize".
  std::optional<Rect> bounds() const;

 private:
  std::vector<std::pair<std::string_view, Value>> values_;
};

/// Whether a program has answered. A program without accessibility refuses at once.
enum class Answer : std::uint8_t { Given, Refused, Late };

/// A question throws `unresponsive` if the program does not answer within the element's patience.
/// An element that is empty or gone answers every question with nothing.
class AxElement {
 public:
  AxElement() = default;
  /// The element is empty if `value` is no element.
  AxElement(Value value, Deadline deadline, Duration patience = unresponsive_after);

  static AxElement application(std::int64_t pid, Deadline deadline,
                               Duration patience = unresponsive_after);
  static AxElement system_wide(Deadline deadline);
  /// Returns another element that has this element's deadline and patience.
  AxElement sibling(Value value) const { return {std::move(value), deadline_, patience_}; }

  explicit operator bool() const { return static_cast<bool>(value_); }
  /// An empty element equals no element.
  bool operator==(const AxElement& other) const;
  const Value& value() const { return value_; }
  const Deadline& deadline() const { return deadline_; }
  std::int64_t pid() const;
  /// Returns the window server's id of the element's window, or 0.
  std::uint32_t window_id() const;

  Answer ping() const;
  Value attribute(const char* name) const;
  /// Asks for all the attributes with one message.
  Attributes attributes(std::span<const char* const> names) const;
  Attributes attributes(std::initializer_list<const char*> names) const {
    return attributes({names.begin(), names.size()});
  }
  Value attribute_for(const char* name, const Value& parameter) const;
  /// Some programs answer for every attribute, and list only those that mean something.
  bool lists_attribute(std::string_view name) const;
  bool can_set(const char* name) const;
  std::vector<std::string> action_names() const;
  bool lists_action(std::string_view name) const;
  std::string action_description(const std::string& name) const;

  std::string role() const { return attribute("AXRole").text().value_or(""); }
  std::optional<Rect> bounds() const { return attributes({"AXPosition", "AXSize"}).bounds(); }
  AxElement element(const char* name) const { return sibling(attribute(name)); }
  AxElement parent() const { return element("AXParent"); }
  /// Returns this element, and then its ancestors.
  std::vector<AxElement> lineage() const;
  /// Returns this element or its nearest ancestor that has one of the roles.
  AxElement enclosing(std::initializer_list<std::string_view> roles) const;
  AxElement element_at(Point point) const;

  /// These read an attribute that is an array of elements.
  std::vector<AxElement> elements(const char* name) const { return elements_in(attribute(name)); }
  std::vector<AxElement> elements(const char* name, std::int32_t first, std::int32_t count) const;
  std::vector<AxElement> elements_in(const Value& array) const;
  std::optional<std::int32_t> count(const char* name) const;

  /// These send a request once, and return whether the program has answered since. The request's
  /// own result proves nothing: programs report errors after they have acted, and success after
  /// they have not.
  bool perform(const std::string& action) const;
  bool set(const char* name, const Value& new_value) const;

 private:
  /// Returns the error, and whether the call took its whole time.
  template <typename Call>
  std::pair<AXError, bool> timed(Duration patience, Call call) const;
  template <typename Call>
  AXError ask(Call call) const;
  template <typename Call>
  bool request(Call call) const;

  Value value_;
  Deadline deadline_{Duration{0}};
  Duration patience_ = unresponsive_after;
};

}  // namespace deskhand::mac
