// The HTTP client for TypeSafe's System One API. It handles the address, the key, retries and
// errors.
#pragma once

#include <optional>
#include <string>

#include "base/deadline.hpp"
#include "model/context.hpp"

namespace deskhand {

class JevClient {
 public:
  /// Throws `bad_argument` if TYPESAFE_BASE_URL is an address to which the API key must not be
  /// sent.
  explicit JevClient(const Context& context);

  const std::string& url() const { return url_; }

  /// Posts `body`, and returns the body of the successful reply. Retries twice after a temporary
  /// failure, and then throws. Throws `too_large` at once if the service finds `body` too long.
  std::string post(const std::string& body, Deadline deadline) const;

 private:
  const Context& context_;
  std::string url_;
  bool is_loopback_ = false;
};

/// Returns how long the headers of a reply ask the client to wait, or nothing if they do not ask.
/// `now` is in milliseconds since 1970.
std::optional<Duration> pause_asked_for(std::string_view headers, std::int64_t now);

}  // namespace deskhand
