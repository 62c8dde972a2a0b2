// What a command returns: a typed value, which any front end can have as text or as JSON.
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

/// What a person must agree to, for a front end that can ask.
struct Question {
  std::string message;
  std::function<Result(Invocation&)> if_agreed;
};

class Result {
 public:
  /// `Value` has overloads of `as_text` and `write_json`.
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

  /// Null if the value is of another type.
  template <typename Value>
  const Value* as() const {
    return std::any_cast<Value>(&value_);
  }

  /// Whole lines, without the notes.
  std::string text() const { return as_text_(value_); }
  std::string notes_text() const;
  /// One object, with the notes.
  Json json() const;

  std::vector<std::string> notes;
  /// PNG or JPEG files, for a front end that can show them.
  std::vector<std::string> pictures;
  std::optional<Question> question;
  /// A dialect's MCP tool gives its JSON as structured content too, and its pictures first.
  bool is_structured = false;
  int exit_code = 0;

 private:
  std::any value_;
  std::string (*as_text_)(const std::any&) = nullptr;
  void (*write_json_)(const std::any&, Json&) = nullptr;
};

Result failure(Error error);

/// The failure that the exception being handled stands for.
Result failure_from_current_exception();

/// On one line, and valid UTF-8 whatever the strings hold.
std::string serialize(const Json& json);
std::string serialize(const Result& result);

}  // namespace deskhand
