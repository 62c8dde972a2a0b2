// Cuts a server's input into lines, and never holds more than one request of the largest size.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace deskhand {

class LineSplitter {
 public:
  /// Each line of the input reaches exactly one of the two functions.
  LineSplitter(std::function<void(std::string_view)> on_line,
               std::function<void(const Error&)> on_too_long)
      : on_line_(std::move(on_line)), on_too_long_(std::move(on_too_long)) {}

  /// The bytes may start or end in the middle of a line.
  void receive(std::string_view bytes);
  /// Handles a last line that has no line break.
  void finish();

 private:
  std::function<void(std::string_view)> on_line_;
  std::function<void(const Error&)> on_too_long_;
  std::string partial_line_;
  /// The current line is too long, and its remainder is being discarded.
  bool is_skipping_ = false;
};

}  // namespace deskhand
