#include "os/http.hpp"

#include <curl/curl.h>

#include <algorithm>

#include "base/error.hpp"
#include "os/handle.hpp"
#include "os/posix/delay_load.hpp"

namespace deskhand {
namespace {

constexpr const char* curl_library = "libcurl.so.4";

namespace curl {
DELAY_LOAD("libcurl.so.4", curl_global_init);
DELAY_LOAD("libcurl.so.4", curl_easy_init);
DELAY_LOAD("libcurl.so.4", curl_easy_cleanup);
DELAY_LOAD("libcurl.so.4", curl_easy_strerror);
DELAY_LOAD("libcurl.so.4", curl_slist_append);
DELAY_LOAD("libcurl.so.4", curl_slist_free_all);
DELAY_LOAD("libcurl.so.4", curl_easy_perform);
}  // namespace curl

std::size_t append_received(const char* bytes, std::size_t /*one*/, std::size_t count, void* text) {
  std::string& whole = *static_cast<std::string*>(text);
  return whole.append(bytes, count).size() > max_http_reply_bytes ? 0 : count;
}

int stop_if_cancelled(void* deadline, curl_off_t /*to_get*/, curl_off_t /*got*/,
                      curl_off_t /*to_send*/, curl_off_t /*sent*/) {
  return static_cast<const Deadline*>(deadline)->cancelled() ? 1 : 0;
}

std::string first_set(const Environment& environment, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (std::string value = variable(environment, name); !value.empty()) return value;
  }
  return {};
}

}  // namespace

HttpReply http_post(const HttpRequest& request, const Environment& environment, Deadline deadline) {
  [[maybe_unused]] static const CURLcode started = curl::curl_global_init(CURL_GLOBAL_DEFAULT);
  // These two take any arguments, which `DELAY_LOAD` cannot pass on.
  const auto set_option = reinterpret_cast<CURLcode (*)(CURL*, CURLoption, ...)>(
      load_symbol(curl_library, "curl_easy_setopt"));
  const auto get_info = reinterpret_cast<CURLcode (*)(CURL*, CURLINFO, ...)>(
      load_symbol(curl_library, "curl_easy_getinfo"));

  Handle<curl_slist, curl::curl_slist_free_all> headers(
      curl::curl_slist_append(nullptr, "Expect:"));
  for (const std::string& header : request.headers)
    curl::curl_slist_append(headers.get(), header.c_str());
  const Handle<CURL, curl::curl_easy_cleanup> transfer(curl::curl_easy_init());
  if (!headers || !transfer) throw Error(Code::Failed, "libcurl did not start");
  const auto set = [&](CURLoption option, auto value) {
    set_option(transfer.get(), option, value);
  };

  HttpReply reply;
  set(CURLOPT_URL, request.url.c_str());
  set(CURLOPT_HTTPHEADER, headers.get());
  set(CURLOPT_POSTFIELDS, request.body.c_str());
  set(CURLOPT_POSTFIELDSIZE, static_cast<long>(request.body.size()));
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_TIMEOUT_MS, std::max(1L, static_cast<long>(deadline.remaining().count())));
  set(CURLOPT_WRITEFUNCTION, append_received);
  set(CURLOPT_WRITEDATA, &reply.body);
  set(CURLOPT_HEADERFUNCTION, append_received);
  set(CURLOPT_HEADERDATA, &reply.headers);
  set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
  set(CURLOPT_NOPROGRESS, 0L);
  set(CURLOPT_XFERINFOFUNCTION, stop_if_cancelled);
  set(CURLOPT_XFERINFODATA, &deadline);
  // Left to itself, libcurl would read this process's variables, which in the daemon are not the
  // caller's.
  const std::string proxy =
      first_set(environment, {"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"});
  set(CURLOPT_PROXY, request.is_loopback ? "" : proxy.c_str());
  set(CURLOPT_NOPROXY, first_set(environment, {"no_proxy", "NO_PROXY"}).c_str());
  if (const std::string bundle = first_set(environment, {"CURL_CA_BUNDLE", "SSL_CERT_FILE"});
      !bundle.empty())
    set(CURLOPT_CAINFO, bundle.c_str());

  const CURLcode result = curl::curl_easy_perform(transfer.get());
  deadline.throw_if_cancelled();
  if (result != CURLE_OK)
    return {.trouble = result == CURLE_WRITE_ERROR ? "its reply is too long"
                                                   : curl::curl_easy_strerror(result)};
  long status = 0;
  get_info(transfer.get(), CURLINFO_RESPONSE_CODE, &status);
  reply.status = static_cast<int>(status);
  return reply;
}

}  // namespace deskhand
