// The HTTP side of TypeSafe's System One API: its address, key, retries and errors.
#pragma once

#include <optional>
#include <string>

#include "base/deadline.hpp"
#include "model/context.hpp"

namespace deskhand {

class JevClient {
 public:
  /// Throws `bad_argument` for an address that the key must not go to.
  explicit JevClient(const Context& context);

  const std::string& url() const { return url_; }

  /// The body of a successful reply.
  std::string post(const std::string& body, Deadline deadline) const;

 private:
  const Context& context_;
  std::string url_;
  bool is_loopback_ = false;
};

/// How long the headers of a reply ask a client to wait. `now` is in milliseconds since 1970.
std::optional<Duration> pause_asked_for(std::string_view headers, std::int64_t now);

}  // namespace deskhand
