// HTTP requests and URLs, through the system's HTTP library. A request uses the system's
// certificates and the caller's proxy.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "model/context.hpp"

namespace deskhand {

inline constexpr std::size_t max_http_reply_bytes = std::size_t{4} << 20U;

enum class HttpMethod : std::uint8_t { Get, Post };

struct HttpRequest {
  HttpMethod method = HttpMethod::Get;
  std::string url;
  /// Each header has the form "Name: value".
  std::vector<std::string> headers;
  /// The body of a POST request.
  std::string body;
  /// The server is on this machine, so the request uses no proxy.
  bool is_loopback = false;
};

struct HttpReply {
  /// The status code, or 0 if no complete reply arrived.
  int status = 0;
  /// The header lines as they arrived.
  std::string headers;
  std::string body;
  /// The reason why no complete reply arrived.
  std::string failure;
};

/// Sends a request, and returns by the deadline. Does not follow redirects. Throws only if the
/// deadline is cancelled, or if the system has no HTTP library.
HttpReply send_http_request(const HttpRequest& request, const Environment& environment,
                            Deadline deadline);

/// The server to which a request for a URL would go.
struct HttpServer {
  bool is_https = false;
  /// The host's name or address, without the port. The library may have normalised it.
  std::string host;
};

/// Parses `url` with the same parser as `send_http_request`. Returns nothing unless `url` is a
/// valid http or https URL. Throws if the system has no HTTP library.
std::optional<HttpServer> server_of_url(const std::string& url);

}  // namespace deskhand
