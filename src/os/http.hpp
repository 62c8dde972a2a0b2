// One HTTP request, with the system's certificates and the caller's proxy.
#pragma once

#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "model/context.hpp"

namespace deskhand {

inline constexpr std::size_t max_http_reply_bytes = std::size_t{4} << 20U;

struct HttpRequest {
  std::string url;
  /// Each is "Name: value".
  std::vector<std::string> headers;
  std::string body;
  /// It is for this machine, and takes no proxy.
  bool is_loopback = false;
};

struct HttpReply {
  /// 0 where no whole reply came.
  int status = 0;
  /// As they came, a line each.
  std::string headers;
  std::string body;
  /// Why none came.
  std::string trouble;
};

/// Follows no redirect. Ends by the deadline, and throws only once that is cancelled, or where the
/// system has no HTTP.
HttpReply http_post(const HttpRequest& request, const Environment& environment, Deadline deadline);

}  // namespace deskhand
