// The one exception type. It is caught where a command ends, and becomes that command's failure.
#pragma once

#include <cstdint>
#include <memory>
#include <source_location>
#include <stdexcept>
#include <string>
#include <string_view>

namespace deskhand {

/// The kind of a failure. Callers see these values by name, so the names never change.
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
  /// `next_step` becomes the hint. Pass any text from the screen or the user through `quote` before
  /// it goes into the message or the hint.
  Error(Code error_code, const std::string& message, std::string next_step = {},
        std::source_location thrown_at = std::source_location::current());

  /// Says that something was, or may have been, sent before this failure. The engine needs this
  /// only for what does not pass the platform seam, which keeps its own mark (`SentMark`). A
  /// backend needs it for a refusal that follows a request which it has already sent.
  Error after_delivery() &&;
  /// Says that a backend failed before it had sent anything. Without this, a timeout or a similar
  /// failure of a method that sends counts as possibly delivered.
  Error before_delivery() &&;

  /// Says that real input may succeed where this attempt failed. The hint then suggests --headed.
  Error or_headed() &&;

  Code code;
  std::string hint;
  bool headed_may_help = false;
  /// Running the command again cannot do anything twice. `run_call` clears this flag if the command
  /// has sent anything through the seam, so the flag is final only in a command's result.
  bool retry_safe = true;
  bool is_before_delivery = false;
  /// The ref is refused because deskhand cannot see its window from here, and not because it is
  /// gone.
  bool is_out_of_reach = false;
  /// What the caller may have meant, or null. See model/candidates.hpp.
  std::shared_ptr<const Candidates> candidates;
  std::source_location where;
};

}  // namespace deskhand
