// URLs, the addresses to which the API key may be sent, HTTP dates, and GET requests.
#include "os/http.hpp"

#include "base/error.hpp"
#include "base/format.hpp"
#include "features/goals/jev_client.hpp"
#include "support/jev_server.hpp"

namespace deskhand::test {
namespace {

/// Only constructs the client, which sends nothing.
std::string url_for_key(const std::string& base_url) {
  const Context context{.environment = {{"TYPESAFE_BASE_URL", base_url}}};
  try {
    return JevClient(context).url();
  } catch (const Error& error) {
    return std::string(name_of(error.code));
  }
}

TEST(Urls, GiveTheHostThatARequestWouldReach) {
  const HttpServer server = server_of_url("https://a.invalid:8443/b.invalid").value();
  EXPECT_TRUE(server.is_https);
  EXPECT_EQ(server.host, "a.invalid");
  EXPECT_EQ(server_of_url("http://localhost:1@b.invalid/").value().host, "b.invalid");
  for (const char* url : {"", "a.invalid", "ftp://a.invalid/", "http://"})
    EXPECT_FALSE(server_of_url(url).has_value()) << url;
}

TEST(ApiKeyAddress, MayBeAnyHttpsServerOrPlainHttpOnLoopback) {
  for (const std::string url : {"https://a.invalid", "https://A.invalid:8443/proxy",
                                "http://127.0.0.1:8080", "http://localhost"})
    EXPECT_EQ(url_for_key(url + "/"), url + "/v1/systemone");
}

TEST(ApiKeyAddress, IsRefusedUnlessItNamesASafeServerPlainly) {
  const std::vector<Words> groups{
      // Other schemes.
      {"ftp://127.0.0.1", "ws://localhost", "HTTP://localhost", "localhost", "//localhost"},
      // User names, queries and fragments.
      {"https://user@a.invalid", "https://a.invalid:x@b.invalid", "http://localhost@a.invalid",
       "http://a.invalid#@localhost", "http://localhost\\.a.invalid", "https://a.invalid?x"},
      // Hosts that only resemble loopback, or that a library would rewrite.
      {"http://localhost.a.invalid", "http://127.0.0.1.a.invalid", "http://127.0.0.10",
       "http://a.invalid/localhost", "http://127.1", "http://0x7f.0.0.1", "http://2130706433",
       "http://%6cocalhost", "http://ｌocalhost", "https://а.invalid"},
      // Malformed addresses.
      {"https://", "https:/a.invalid", "https:///a.invalid", "https://:443", "https://a .invalid"}};
  for (const Words& group : groups) {
    for (const std::string& url : group) EXPECT_EQ(url_for_key(url), "bad_argument") << url;
  }
}

TEST(HttpDates, FollowTheCalendar) {
  const auto time_of = [](const std::string& date) {
    return pause_asked_for("Retry-After: " + date + "\r\n", 0);
  };
  EXPECT_EQ(time_of("Thu, 01 Jan 1970 00:00:01 GMT"), Duration{1000});
  EXPECT_EQ(time_of("Fri, 31 Dec 1999 23:59:59 GMT"), Duration{946'684'799'000});
  EXPECT_EQ(time_of("Wed, 01 Mar 2000 00:00:00 GMT"), Duration{951'868'800'000});
  for (const char* date : {"Mon, 29 Feb 2100 00:00:00 GMT", "Mon, 01 anF 2000 00:00:00 GMT"})
    EXPECT_EQ(time_of(date), std::nullopt) << date;
}

TEST(HttpGet, ReturnsTheStatusTheHeadersAndTheBody) {
  const JevServer server;
  const HttpReply reply = send_http_request(
      {.url = formatted("http://127.0.0.1:{}/v1/models", server.port()), .is_loopback = true}, {},
      Deadline(Duration{60'000}));
  EXPECT_EQ(reply.status, 200) << reply.failure;
  EXPECT_THAT(reply.headers, HasSubstr("Content-Length: 13"));
  EXPECT_EQ(reply.body, R"({"models":[]})");
}

}  // namespace
}  // namespace deskhand::test
