#include "os/http.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/windows/delay_load.hpp"
#include "os/windows/job.hpp"
#include "os/windows/win32.hpp"

// This header must come after windows.h.
#include <winhttp.h>

namespace deskhand {
namespace {

#define WINHTTP(name) DELAYED("winhttp.dll", name)

void close_internet(HINTERNET handle) { WINHTTP(WinHttpCloseHandle)(handle); }
using Internet = Handle<void, close_internet>;

HttpReply failed_reply() {
  const DWORD error = GetLastError();
  switch (error) {
    case ERROR_WINHTTP_TIMEOUT: return {.failure = "it timed out"};
    case ERROR_WINHTTP_NAME_NOT_RESOLVED: return {.failure = "its name was not found"};
    case ERROR_WINHTTP_CANNOT_CONNECT: return {.failure = "it took no connection"};
    case ERROR_WINHTTP_SECURE_FAILURE: return {.failure = "its certificate is not trusted"};
    default: return {.failure = formatted("WinHTTP error {}", error)};
  }
}

HttpReply read_reply(HINTERNET exchange) {
  HttpReply reply;
  DWORD size = 0;
  WINHTTP(WinHttpQueryHeaders)(exchange, WINHTTP_QUERY_RAW_HEADERS_CRLF, nullptr, nullptr, &size,
                               nullptr);
  std::wstring headers((size / sizeof(wchar_t)) + 1, L'\0');
  WINHTTP(WinHttpQueryHeaders)(exchange, WINHTTP_QUERY_RAW_HEADERS_CRLF, nullptr, headers.data(),
                               &size, nullptr);
  reply.headers = win::narrow(headers.substr(0, headers.find(L'\0')));
  std::array<char, 16384> buffer;
  for (DWORD count = 1; count != 0; reply.body.append(buffer.data(), count)) {
    if (reply.body.size() > max_http_reply_bytes) return {.failure = "its reply is too long"};
    if (WINHTTP(WinHttpReadData)(exchange, buffer.data(), static_cast<DWORD>(buffer.size()),
                                 &count) == FALSE)
      return failed_reply();
  }
  DWORD status = 0;
  size = sizeof status;
  WINHTTP(WinHttpQueryHeaders)(exchange, WINHTTP_QUERY_STATUS_CODE | WINHTTP_QUERY_FLAG_NUMBER,
                               nullptr, &status, &size, nullptr);
  reply.status = static_cast<int>(status);
  return reply;
}

/// Returns the parts of a URL, whose strings point into `url`. On failure, returns nothing and sets
/// the thread's last error.
std::optional<URL_COMPONENTS> crack_url(const std::wstring& url) {
  URL_COMPONENTS parts{};
  parts.dwStructSize = sizeof parts;
  parts.dwHostNameLength = parts.dwUrlPathLength = static_cast<DWORD>(-1);
  if (WINHTTP(WinHttpCrackUrl)(url.c_str(), 0, 0, &parts) == FALSE) return std::nullopt;
  return parts;
}

HttpReply exchange_with(const HttpRequest& request, int milliseconds) {
  const std::wstring url = win::wide(request.url);
  const std::optional<URL_COMPONENTS> parts = crack_url(url);
  if (!parts) return failed_reply();
  const std::wstring host(parts->lpszHostName, parts->dwHostNameLength);
  const std::wstring path(parts->lpszUrlPath, parts->dwUrlPathLength);
  const std::wstring headers = win::wide(join(request.headers, "\r\n"));

  const Internet session(WINHTTP(WinHttpOpen)(
      nullptr,
      request.is_loopback ? WINHTTP_ACCESS_TYPE_NO_PROXY : WINHTTP_ACCESS_TYPE_AUTOMATIC_PROXY,
      nullptr, nullptr, 0));
  if (!session) return failed_reply();
  WINHTTP(WinHttpSetTimeouts)(session.get(), milliseconds, milliseconds, milliseconds,
                              milliseconds);
  const Internet server(WINHTTP(WinHttpConnect)(session.get(), host.c_str(), parts->nPort, 0));
  if (!server) return failed_reply();
  const Internet exchange(WINHTTP(WinHttpOpenRequest)(
      server.get(), request.method == HttpMethod::Post ? L"POST" : L"GET", path.c_str(), nullptr,
      nullptr, nullptr, parts->nScheme == INTERNET_SCHEME_HTTPS ? WINHTTP_FLAG_SECURE : 0));
  DWORD unwanted =
      WINHTTP_DISABLE_REDIRECTS | WINHTTP_DISABLE_COOKIES | WINHTTP_DISABLE_AUTHENTICATION;
  std::string body = request.body;
  const auto length = static_cast<DWORD>(body.size());
  if (!exchange ||
      WINHTTP(WinHttpSetOption)(exchange.get(), WINHTTP_OPTION_DISABLE_FEATURE, &unwanted,
                                sizeof unwanted) == FALSE ||
      WINHTTP(WinHttpSendRequest)(exchange.get(), headers.empty() ? nullptr : headers.c_str(),
                                  static_cast<DWORD>(headers.size()), body.data(), length, length,
                                  0) == FALSE ||
      WINHTTP(WinHttpReceiveResponse)(exchange.get(), nullptr) == FALSE)
    return failed_reply();
  return read_reply(exchange.get());
}

}  // namespace

std::optional<HttpServer> server_of_url(const std::string& url) {
  const std::wstring wide_url = win::wide(url);
  const std::optional<URL_COMPONENTS> parts = crack_url(wide_url);
  if (!parts || parts->dwHostNameLength == 0) return std::nullopt;
  return HttpServer{parts->nScheme == INTERNET_SCHEME_HTTPS,
                    win::narrow(std::wstring(parts->lpszHostName, parts->dwHostNameLength))};
}

HttpReply send_http_request(const HttpRequest& request, const Environment& /*environment*/,
                            Deadline deadline) {
  // WinHTTP has a timeout for each step only, and its calls cannot be interrupted. The request
  // therefore runs on a thread that can be abandoned.
  const auto reply = std::make_shared<HttpReply>();
  win::Job job(
      [reply, request, milliseconds = std::max(1, static_cast<int>(deadline.remaining().count()))](
          win::Heartbeat&) { *reply = exchange_with(request, milliseconds); });
  while (!job.wait_for(Deadline::max_block_time)) {
    deadline.throw_if_cancelled();
    if (deadline.passed()) return {.failure = "it timed out"};
  }
  return std::move(*reply);
}

}  // namespace deskhand
