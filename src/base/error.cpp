#include "base/error.hpp"

#include <array>

namespace deskhand {

std::string_view name_of(Code code) {
  constexpr auto words = std::to_array<std::string_view>(
      {"bad_argument", "missing_ref", "stale_ref", "not_found", "ambiguous", "no_window",
       "no_desktop", "not_invokable", "disabled", "blocked", "unresponsive", "timeout",
       "access_denied", "policy_denied", "unsupported", "too_large", "failed", "internal"});
  static_assert(words.size() == static_cast<std::size_t>(Code::Internal) + 1);
  return words.at(static_cast<std::size_t>(code));
}

Error::Error(Code error_code, const std::string& message, std::string next_step,
             std::source_location thrown_at)
    : std::runtime_error(message), code(error_code), hint(std::move(next_step)), where(thrown_at) {}

Error Error::after_delivery() && {
  retry_safe = false;
  return std::move(*this);
}

Error Error::before_delivery() && {
  is_before_delivery = true;
  return std::move(*this);
}

Error Error::or_headed() && {
  headed_may_help = true;
  return std::move(*this);
}

}  // namespace deskhand
