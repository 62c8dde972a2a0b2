// String formatting with the fmt library. The library's implementation is compiled only in
// format.cpp.
#pragma once

#include <fmt/core.h>

#include <string>

namespace deskhand {

/// The part of `formatted` that is not a template. Call `formatted` instead.
std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments);

template <typename... Values>
std::string formatted(fmt::format_string<Values...> pattern, Values&&... values) {
  return format_arguments(pattern, fmt::make_format_args(values...));
}

}  // namespace deskhand
