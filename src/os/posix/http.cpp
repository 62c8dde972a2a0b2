#include "os/http.hpp"

#include <curl/curl.h>

#include <algorithm>

#include "base/error.hpp"
#include "os/handle.hpp"
#include "os/posix/delay_load.hpp"
#include "os/posix/system.hpp"

namespace deskhand {
namespace {

namespace curl {
DELAY_LOAD(curl_library, curl_global_init);
DELAY_LOAD(curl_library, curl_easy_init);
DELAY_LOAD(curl_library, curl_easy_cleanup);
DELAY_LOAD(curl_library, curl_easy_strerror);
DELAY_LOAD(curl_library, curl_slist_append);
DELAY_LOAD(curl_library, curl_slist_free_all);
DELAY_LOAD(curl_library, curl_easy_perform);
DELAY_LOAD(curl_library, curl_easy_setopt);
DELAY_LOAD(curl_library, curl_easy_getinfo);
DELAY_LOAD(curl_library, curl_free);
DELAY_LOAD(curl_library, curl_url);
DELAY_LOAD(curl_library, curl_url_cleanup);
DELAY_LOAD(curl_library, curl_url_get);
DELAY_LOAD(curl_library, curl_url_set);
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

std::string part_of_url(CURLU* url, CURLUPart part) {
  Handle<char, curl::curl_free> text;
  curl::curl_url_get(url, part, out(text), 0);
  return text ? text.get() : "";
}

}  // namespace

std::optional<HttpServer> server_of_url(const std::string& url) {
  const Handle<CURLU, curl::curl_url_cleanup> parsed(curl::curl_url());
  if (curl::curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK)
    return std::nullopt;
  const std::string scheme = part_of_url(parsed.get(), CURLUPART_SCHEME);
  if (scheme != "http" && scheme != "https") return std::nullopt;
  return HttpServer{scheme == "https", part_of_url(parsed.get(), CURLUPART_HOST)};
}

HttpReply send_http_request(const HttpRequest& request, const Environment& environment,
                            Deadline deadline) {
  [[maybe_unused]] static const CURLcode started = curl::curl_global_init(CURL_GLOBAL_DEFAULT);

  Handle<curl_slist, curl::curl_slist_free_all> headers(
      curl::curl_slist_append(nullptr, "Expect:"));
  for (const std::string& header : request.headers)
    curl::curl_slist_append(headers.get(), header.c_str());
  const Handle<CURL, curl::curl_easy_cleanup> transfer(curl::curl_easy_init());
  if (!headers || !transfer) throw Error(Code::Failed, "libcurl did not start");
  const auto set = [&](CURLoption option, auto value) {
    curl::curl_easy_setopt(transfer.get(), option, value);
  };

  HttpReply reply;
  set(CURLOPT_URL, request.url.c_str());
  set(CURLOPT_HTTPHEADER, headers.get());
  if (request.method == HttpMethod::Post) {
    set(CURLOPT_POSTFIELDS, request.body.c_str());
    set(CURLOPT_POSTFIELDSIZE, static_cast<long>(request.body.size()));
  }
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
  // By default libcurl reads this process's variables. In the daemon, those are not the caller's.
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
    return {.failure = result == CURLE_WRITE_ERROR ? "its reply is too long"
                                                   : curl::curl_easy_strerror(result)};
  long status = 0;
  curl::curl_easy_getinfo(transfer.get(), CURLINFO_RESPONSE_CODE, &status);
  reply.status = static_cast<int>(status);
  return reply;
}

}  // namespace deskhand
