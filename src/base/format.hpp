// String formatting through fmt, whose implementation is compiled once, in format.cpp.
#pragma once

#include <fmt/core.h>

#include <string>

namespace deskhand {

std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments);

template <typename... Values>
std::string formatted(fmt::format_string<Values...> pattern, Values&&... values) {
  return format_arguments(pattern, fmt::make_format_args(values...));
}

}  // namespace deskhand
