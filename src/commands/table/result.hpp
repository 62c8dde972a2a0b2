// The result of a command. It holds a typed value, which any front end can print as text or JSON.
#pragma once

#include <any>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace deskhand {

using Json = nlohmann::ordered_json;

std::string as_text(const Error& error);
void write_json(const Error& error, Json& json);

class Result;
struct Invocation;

/// A request for the user's consent. A front end that cannot ask the user ignores it.
struct Question {
  std::string message;
  std::function<Result(Invocation&)> if_agreed;
};

class Result {
 public:
  /// Wraps a value. `as_text` and `write_json` must have overloads for `Value`.
  template <typename Value>
  static Result of(Value value) {
    Result result;
    result.value_ = std::move(value);
    result.as_text_ = [](const std::any& held) {
      return as_text(std::any_cast<const Value&>(held));
    };
    result.write_json_ = [](const std::any& held, Json& json) {
      write_json(std::any_cast<const Value&>(held), json);
    };
    return result;
  }

  /// Returns the value, or null if the value has another type.
  template <typename Value>
  const Value* as() const {
    return std::any_cast<Value>(&value_);
  }

  /// Returns complete lines of text, without the notes.
  std::string text() const { return as_text_(value_); }
  std::string notes_text() const;
  /// Returns one JSON object, which includes the notes.
  Json json() const;

  std::vector<std::string> notes;
  /// The contents of PNG or JPEG files, for a front end that can show pictures.
  std::vector<std::string> pictures;
  std::optional<Question> question;
  /// A dialect's MCP reply then includes the JSON as structured content, and puts the pictures
  /// before the text.
  bool is_structured = false;
  int exit_code = 0;

 private:
  std::any value_;
  std::string (*as_text_)(const std::any&) = nullptr;
  void (*write_json_)(const std::any&, Json&) = nullptr;
};

Result failure(Error error);

/// Converts the exception that is being handled into a result. Call this only in a catch block.
Result failure_from_current_exception();

/// Returns one line of JSON. The line is valid UTF-8 even if the strings are not.
std::string serialize(const Json& json);
std::string serialize(const Result& result);

}  // namespace deskhand
