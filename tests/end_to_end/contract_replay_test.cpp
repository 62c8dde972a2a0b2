// The contract for traces: work in the fixture is traced, exported and replayed.
#include "end_to_end/contract.hpp"
#include "end_to_end/official_client.hpp"

namespace deskhand::test {
namespace {

TEST_P(Dialects, WorkFromAnyFrontEndIsTracedAndReplayed) {
  text({"trace", "start", scratch / "trace"});
  text({"fill", ref("Name:"), "Ann", "-q"});
  text({"batch", Json::array({{{"command", "click"}, {"target", ref("Count")}}}).dump()});
  text({"fill", ref("Password:"), "hush", "-q"});
  {
    OfficialClient client({DESKHAND_PROGRAM, "mcp"}, environment);
    client.result("click", {{"target", ref("Ask")}});
  }
  act({"click", "Yes"});
  text({"trace", "stop"});
  text({"trace", "export", scratch / "trace", "--out", scratch / "script"});
  EXPECT_THAT(content_of(scratch / "trace"), Not(HasSubstr("hush")));
  EXPECT_THAT(content_of(scratch / "script"),
              HasSubstr("fill Name Ann\nclick Count\nexpect \"Count: 1\"\nfill Password --secret "
                        "PASSWORD\nclick Ask\nexpect --window Question\n"));
  text({"quit", window, "--force", "--timeout", "60"});
  open();
  environment["DESKHAND_SECRET_PASSWORD"] = "another";
  EXPECT_THAT(text({"replay", scratch / "script", "--timeout", "60"}), StartsWith("passed: "));
  EXPECT_THAT(logged(), testing::IsSupersetOf(
                            {"name Ann", "clicked Count", "password another", "answer yes"}));
  // The fixture's counter is now 1, so the same click has another result.
  const Json report = failure({"replay", scratch / "script", "--timeout", "1"});
  EXPECT_EQ(report["text"], "expect \"Count: 1\"");
  EXPECT_EQ(lines_of(content_of(scratch / "script")).at(report.value("line", 1U) - 1),
            report.value("text", ""));
  EXPECT_EQ(report["candidates"].at(0)["name"], "Count: 2");
}

}  // namespace

}  // namespace deskhand::test
