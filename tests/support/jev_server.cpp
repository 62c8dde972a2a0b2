#include "support/jev_server.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/text.hpp"
#include "sockets.hpp"

namespace deskhand::test {
namespace {

bool is_readable(Socket socket) {
  fd_set sockets{};
  FD_SET(socket, &sockets);
  timeval wait{0, 20'000};
  return select(static_cast<int>(socket) + 1, &sockets, nullptr, nullptr, &wait) > 0;
}

std::string read_http_request(Socket client) {
  std::string request;
  std::array<char, 4096> buffer{};
  for (std::size_t whole = std::string::npos; request.size() < whole;) {
    const auto count = recv(client, buffer.data(), static_cast<SocketCount>(buffer.size()), 0);
    if (count <= 0) break;
    request.append(buffer.data(), static_cast<std::size_t>(count));
    const std::size_t head = request.find("\r\n\r\n");
    const std::string_view name = "Content-Length: ";
    if (head != std::string::npos && request.starts_with("GET ")) break;
    if (head != std::string::npos)
      whole = head + 4 + std::stoul(request.substr(request.find(name) + name.size()));
  }
  return request;
}

bool fits(const std::string& description, std::string_view wanted) {
  return std::ranges::all_of(split(wanted, '*'), [&](std::string_view part) {
    return description.find(part) != std::string::npos;
  });
}

/// Counts at the worst rates that were reported for the service.
double tokens_in(const Json& body) {
  double tokens = 0;
  for (const char32_t character : decode_utf8(body.dump())) tokens += character < 0x80 ? 0.45 : 1;
  return tokens;
}

void check_question(const Json& question) {
  const Json criteria = question.value("criteria", Json());
  for (const auto& member : question.items())
    EXPECT_THAT(member.key(), testing::AnyOf("type", "instructions", "criteria"));
  if (question.at("type") == "choice") {
    EXPECT_TRUE(criteria.is_object() && !criteria.empty() && criteria.size() <= 255);
    return;
  }
  EXPECT_EQ(question.at("type"), "noul");
  EXPECT_TRUE(question.contains("instructions") || !criteria.is_null());
  for (const auto& member : criteria.items())
    EXPECT_THAT(member.key(), testing::AnyOf("true", "false"));
}

Json checked_body(const std::string& request) {
  EXPECT_THAT(request, StartsWith("POST /v1/systemone HTTP/1.1\r\n"));
  for (const std::string& header :
       Words{formatted("Authorization: Bearer {}", jev_key), "Content-Type: application/json",
             "Accept: application/json"})
    EXPECT_THAT(request, HasSubstr("\r\n" + header + "\r\n"));
  // The service accepts 32,000 tokens, and a token has about three bytes.
  EXPECT_LT(request.size(), 96'000U);
  Json body = Json::parse(request.substr(request.find("\r\n\r\n")));
  EXPECT_EQ(body.size(), 3U);
  EXPECT_EQ(body.at("model"), "jev-latest");
  EXPECT_TRUE(body.at("state").is_structured() || body.at("state").is_string());
  EXPECT_TRUE(body.at("questions").is_object() && !body.at("questions").empty());
  for (const Json& question : body.at("questions")) check_question(question);
  return body;
}

}  // namespace

JevServer::JevServer() {
  const Socket listener = open_socket();
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  SocketLength length = sizeof address;
  EXPECT_EQ(bind(listener, reinterpret_cast<sockaddr*>(&address), length), 0);
  listen(listener, 8);
  getsockname(listener, reinterpret_cast<sockaddr*>(&address), &length);
  port_ = ntohs(address.sin_port);
  thread_ = std::thread([this, listener] {
    std::vector<Socket> open{listener};
    while (!is_ending_) {
      if (!is_readable(listener)) continue;
      const Socket client = open.emplace_back(accept(listener, nullptr, nullptr));
      const std::string request = read_http_request(client);
      const Canned reply = request.starts_with("GET /v1/models ")
                               ? Canned{.body = R"({"models":[]})"}
                               : answer(request);
      const std::string bytes =
          formatted("HTTP/1.1 {} Reply\r\nConnection: close\r\nContent-Length: {}\r\n{}\r\n{}",
                    reply.status, reply.body.size(), reply.headers, reply.body);
      if (reply.status != 0)
        send(client, bytes.data(), static_cast<SocketCount>(bytes.size()), quiet_send);
    }
    for (const Socket socket : open) close_socket(socket);
  });
}

JevServer::~JevServer() {
  is_ending_ = true;
  thread_.join();
}

void JevServer::point_at(Environment& environment) const {
  environment["TYPESAFE_BASE_URL"] = formatted("http://127.0.0.1:{}/", port_);
  environment["TYPESAFE_API_KEY"] = jev_key;
}

Words JevServer::requests() {
  const std::scoped_lock lock(mutex_);
  return requests_;
}

void JevServer::play(Script script) {
  const std::scoped_lock lock(mutex_);
  script_ = std::move(script);
  requests_.clear();
}

Canned JevServer::answer(const std::string& request) {
  const std::scoped_lock lock(mutex_);
  requests_.push_back(request);
  const Json body = checked_body(request);
  if (tokens_in(body) > script_.max_tokens)
    return {400, R"({"detail":{"error_type":"max_tokens_exceeded"}})"};
  if (!script_.canned.empty()) {
    Canned next = script_.canned.front();
    script_.canned.pop_front();
    return next;
  }
  Json reply = {{"model", "jev-1.13.0"},
                {"usage", {{"input_tokens", nullptr}, {"output_tokens", nullptr}}}};
  for (const auto& question : body.at("questions").items())
    reply["answers"][question.key()] =
        answer_question(question.value(), body["state"]["steps_so_far"].size());
  return {.body = reply.dump()};
}

Json JevServer::answer_question(const Json& question, std::size_t step) const {
  if (question["type"] == "noul") {
    script_.before_step();
    return {{"type", "noul"}, {"noul", script_.danger}};
  }
  std::string label = step < script_.plan.size() ? script_.plan[step] : "done";
  for (const auto& option : question["criteria"].items()) {
    if (!question["criteria"].contains(label) && fits(option.value(), label)) label = option.key();
  }
  return {{"type", "choice"},
          {"choice", label},
          {"confidence", script_.confidence},
          {"probabilities", {{label, 1}}}};
}

}  // namespace deskhand::test
