// The one exception. It is caught where a command ends, and becomes that command's failure.
#pragma once

#include <cstdint>
#include <memory>
#include <source_location>
#include <stdexcept>
#include <string>
#include <string_view>

namespace deskhand {

enum class Code : std::uint8_t {
  BadArgument,
  MissingRef,
  StaleRef,
  NotFound,
  Ambiguous,
  NoWindow,
  NoDesktop,
  NotInvokable,
  Disabled,
  Blocked,
  Unresponsive,
  Timeout,
  AccessDenied,
  PolicyDenied,
  Unsupported,
  TooLarge,
  Failed,
  Internal,
};

std::string_view name_of(Code code);

struct Candidates;

class Error : public std::runtime_error {
 public:
  /// Text from the screen or the user goes into `message` and `next_step` through `quote`.
  Error(Code error_code, const std::string& message, std::string next_step = {},
        std::source_location thrown_at = std::source_location::current());

  /// Marks a failure that came after something was, or may have been, sent to the program.
  Error after_delivery() &&;

  /// Marks a failure that real input may get round. The hint then says so, unless that was in use.
  Error or_headed() &&;

  Code code;
  std::string hint;
  bool headed_may_help = false;
  /// Nothing was done, so running the command again cannot do it twice.
  bool retry_safe = true;
  /// What the caller may have meant, or null. See model/candidates.hpp.
  std::shared_ptr<const Candidates> candidates;
  std::source_location where;
};

}  // namespace deskhand
