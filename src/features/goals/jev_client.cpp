#include "features/goals/jev_client.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <random>

#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/parsing/json_input.hpp"
#include "commands/table/version.hpp"
#include "model/secrets.hpp"
#include "os/http.hpp"

namespace deskhand {
namespace {

constexpr std::string_view decide_path = "/v1/systemone";

std::string_view header_value(std::string_view headers, std::string_view name) {
  for (const std::string_view line : split(headers, '\n')) {
    const std::size_t colon = line.find(':');
    if (colon != std::string_view::npos && lower_case(line.substr(0, colon)) == name)
      return trim(line.substr(colon + 1));
  }
  return {};
}

/// Parses a date such as "Fri, 31 Dec 1999 23:59:59 GMT" into milliseconds since 1970.
std::optional<std::int64_t> parse_http_date(std::string_view text) {
  namespace chrono = std::chrono;
  constexpr auto month_names = std::to_array<std::string_view>(
      {"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"});
  const std::vector<std::string_view> parts = split(text, ' ');
  const std::vector<std::string_view> clock = split(parts.size() == 6 ? parts[4] : "", ':');
  if (clock.size() != 3) return std::nullopt;
  const auto number = [](std::string_view digits, std::int64_t highest) {
    return static_cast<int>(
        std::clamp<std::int64_t>(parse_integer(digits).value_or(0), 0, highest));
  };
  const auto month = std::ranges::find(month_names, parts[2]) - month_names.begin() + 1;
  const chrono::year_month_day date =
      chrono::year(number(parts[3], 9999)) / static_cast<int>(month) / number(parts[1], 99);
  if (!date.ok()) return std::nullopt;
  const chrono::sys_time<Duration> time =
      chrono::sys_days(date) + chrono::hours(number(clock[0], 23)) +
      chrono::minutes(number(clock[1], 59)) + chrono::seconds(number(clock[2], 60));
  return time.time_since_epoch().count();
}

Duration pause_before(int retry, const HttpReply& last) {
  const std::optional<Duration> asked = pause_asked_for(last.headers, wall_time());
  if (asked && *asked <= Duration{60'000}) return *asked;
  // A random part, up to a quarter, is subtracted, so that clients which failed together do not
  // retry together.
  const Duration usual{250 << retry};
  return usual - (usual * (std::random_device()() % 26) / 100);
}

std::string message_in(const std::string& body) {
  Json json;
  try {
    json = parse_json(body);
  } catch (const Error&) {
    return body;
  }
  for (const char* path : {"", "/error", "/error/message", "/message", "/detail", "/detail/message",
                           "/detail/0/msg", "/detail/error_type"}) {
    const Json::json_pointer place(path);
    if (json.contains(place) && json[place].is_string()) return json[place];
  }
  return {};
}

bool is_worth_retrying(int status) {
  return status == 0 || status == 408 || status == 429 || status >= 500;
}

Error failure_of(const HttpReply& reply, const Context& context, bool timed_out) {
  if (reply.status == 0) {
    return {timed_out ? Code::Timeout : Code::Failed,
            "the model's service gave no reply: " + reply.failure,
            "check the network and TYPESAFE_BASE_URL, or pick the step yourself from `snapshot`"};
  }
  const std::string explanation(trim(repair_utf8(masked(context, message_in(reply.body)))));
  const std::string message =
      formatted("the model's service answered {}{}", reply.status,
                explanation.empty() ? "" : ": " + quote(elide_middle(explanation, 300)));
  if (reply.status == 401 || reply.status == 403)
    return {Code::AccessDenied, message, formatted("check {}", api_key_variable)};
  if (reply.status == 400 && reply.body.find("max_tokens_exceeded") != std::string::npos)
    return {Code::TooLarge, message,
            "the request is too long for the model; shorten the goal, the notes or the text"};
  if (const std::optional<Duration> pause = pause_asked_for(reply.headers, wall_time()))
    return {Code::Failed, message,
            formatted("try again in {:.0f} s", std::ceil(to_seconds(*pause)))};
  return {Code::Failed, message,
          is_worth_retrying(reply.status) ? "try again later"
                                          : "check TYPESAFE_BASE_URL and TYPESAFE_DEFAULT_MODEL"};
}

bool is_plain_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return byte > ' ' && byte < 0x7F; });
}

/// Returns the server of `url`, or nothing unless `url` names that server plainly. An HTTP library
/// also accepts a user name, missing or extra slashes, and encoded hosts. With those, a person who
/// reads the URL could expect another server than the one that gets the key.
std::optional<HttpServer> plainly_named_server(const std::string& url) {
  if (!is_plain_ascii(url) || url.find_first_of("@?#\\") != std::string::npos) return std::nullopt;
  std::optional<HttpServer> server = server_of_url(url);
  if (!server) return std::nullopt;
  const std::string start = formatted("{}://{}", server->is_https ? "https" : "http", server->host);
  if (!url.starts_with(start + '/') && !url.starts_with(start + ':')) return std::nullopt;
  return server;
}

}  // namespace

JevClient::JevClient(const Context& context)
    : context_(context), url_(trim(variable(context.environment, "TYPESAFE_BASE_URL"))) {
  if (url_.empty()) url_ = "https://api.typesafe.ai";
  url_.erase(url_.find_last_not_of('/') + 1);
  if (!url_.ends_with(decide_path)) url_ += decide_path;
  if (const std::optional<HttpServer> server = plainly_named_server(url_)) {
    const std::string& host = server->host;
    is_loopback_ = host == "127.0.0.1" || host == "localhost" || host == "[::1]";
    if (server->is_https || is_loopback_) return;
  }
  throw Error(Code::BadArgument, "TYPESAFE_BASE_URL is not an address that the key may go to",
              "write https://HOST, with no user or query; plain http:// is for 127.0.0.1 only");
}

std::string JevClient::post(const std::string& body, Deadline deadline) const {
  constexpr int max_retries = 2;
  const std::string key = variable(context_.secrets, api_key_variable);
  if (key.empty() || !is_plain_ascii(key)) {
    throw Error(Code::AccessDenied,
                formatted("{} {}", api_key_variable,
                          key.empty() ? "is not set" : "has a space or a control character in it"),
                "the owner sets it in deskhand's environment; --dry-run needs none");
  }
  for (int retry = 0;; ++retry) {
    HttpRequest request{
        HttpMethod::Post,
        url_,
        {"Authorization: Bearer " + key, "Content-Type: application/json",
         "Accept: application/json", formatted("User-Agent: deskhand/{}", version())},
        body,
        is_loopback_};
    if (retry > 0) request.headers.push_back(formatted("X-TypeSafe-Retry-Count: {}", retry));
    const Deadline attempt = deadline.within(Duration{10'000});
    HttpReply reply = send_http_request(request, context_.environment, attempt);
    if (reply.status / 100 == 2) return std::move(reply.body);
    const Duration pause = pause_before(retry + 1, reply);
    if (retry == max_retries || !is_worth_retrying(reply.status) || pause >= deadline.remaining())
      throw failure_of(reply, context_, attempt.remaining() < Deadline::max_block_time);
    if (context_.progress) context_.progress("waiting to ask the model again");
    deadline.sleep(pause);
  }
}

std::optional<Duration> pause_asked_for(std::string_view headers, std::int64_t now) {
  std::optional<double> milliseconds = parse_number(header_value(headers, "retry-after-ms"));
  const std::string_view after = header_value(headers, "retry-after");
  if (const std::optional<double> seconds = parse_number(after); seconds && !milliseconds)
    milliseconds = *seconds * 1000;
  if (const std::optional<std::int64_t> date = parse_http_date(after); date && !milliseconds)
    milliseconds = static_cast<double>(*date - now);
  return milliseconds ? std::optional(Duration{std::llround(std::clamp(*milliseconds, 0.0, 1e12))})
                      : std::nullopt;
}

}  // namespace deskhand
