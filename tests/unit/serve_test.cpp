// Tests the protocol of `serve`, in this process and on the in-memory desktop.
#include <mutex>

#include "frontends/serve/server.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

class Serve : public InMemory {
 protected:
  /// Waits for the reply to a line. The greeting counts as the reply to line 0.
  Json reply_to(int line) {
    Json found;
    EXPECT_TRUE(eventually([&] {
      const std::scoped_lock lock(mutex_);
      for (const Json& message : messages_) {
        if (message.value("line", 0) == line) found = message;
      }
      return !found.is_null();
    }));
    return found;
  }

 private:
  std::mutex mutex_;
  std::vector<Json> messages_;

 protected:
  LineServer server{table, context, factory, [this](std::string_view line) {
                      const std::scoped_lock lock(mutex_);
                      messages_.push_back(Json::parse(line));
                    }};
};

TEST_F(Serve, AReplyHasTheJsonAndTheText) {
  EXPECT_EQ(reply_to(0), json({"version"}));
  server.receive(R"({"command": "win)");
  server.receive("dows\"}\r\n");
  const Json reply = reply_to(1);
  EXPECT_EQ(reply["ok"], true);
  EXPECT_EQ(reply["result"], json({"windows"}));
  EXPECT_EQ(reply["text"], text({"windows"}));
}

TEST_F(Serve, EveryBadLineGetsItsOwnReply) {
  int line = 0;
  for (const std::string bytes :
       {"", "{", "5", R"({"command": 5})", R"({"command": "desktop"})",
        R"({"command": "windows", "params": {}})", R"({"command": "windows", "parameters": []})"}) {
    server.receive(bytes + "\n");
    EXPECT_EQ(reply_to(++line)["result"]["code"], "bad_argument") << bytes;
  }
  server.receive(std::string(max_request_bytes + 1, 'x') + "\n{\"command\": \"version\"}\n");
  EXPECT_EQ(reply_to(++line)["result"]["code"], "too_large");
  EXPECT_EQ(reply_to(++line)["ok"], true);
}

TEST_F(Serve, ACallThatIsCancelledWhileItWaitsForItsTurnSendsNothing) {
  button("Save");
  server.receive(
      R"({"command": "batch", "parameters": {"steps": [{"command": "wait", "seconds": 3600}]}}
{"command": "click", "parameters": {"target": "Save", "window": "Main"}}
{"cancel": 2}
)");
  EXPECT_EQ(reply_to(2)["result"]["retry_safe"], true);
  server.receive("{\"cancel\": 1}\n");
  EXPECT_THAT(reply_to(1).value("text", ""), HasSubstr("cancelled"));
  EXPECT_THAT(world.acted_on, IsEmpty());
}

}  // namespace
}  // namespace deskhand::test
