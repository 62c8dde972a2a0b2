// Tests `cdp-attach` and `launch --cdp` against Chromium and its consent dialog.

#include "end_to_end/contract.hpp"
#include "end_to_end/linux/chromium.hpp"
#include "end_to_end/linux/on_x11.hpp"
#include "features/cdp/websocket.hpp"
#include "os/loopback.hpp"

namespace deskhand::test {
namespace {

class DevTools : public OnX11 {
 protected:
  Words chromium() const {
    return chromium_command(profile,
                            "data:text/html,<title>Own page</title><button>Allow</button>");
  }

  /// Launches Chromium as if remote debugging had been switched on at chrome://inspect. No other
  /// test uses its port.
  void open_guarded(const std::string& language) {
    std::filesystem::create_directories(profile);
    write_file(profile + "/Local State",
               R"({"devtools": {"remote_debugging": {"user-enabled": true}}})");
    const int port = free_port();
    write_file(profile + "/DevToolsActivePort", std::to_string(port) + "\n/devtools/browser/old");
    environment["LANGUAGE"] = language;
    window = launch(chromium())["ref"];
    ASSERT_TRUE(eventually([&] {
      return use_of_port(port).has_listener &&
             !content_of(profile + "/DevToolsActivePort").ends_with("old");
    }));
    text({"wait", "Allow", "--window", window, "--timeout", "120"});
  }

  /// Begins a handshake as another DevTools client would.
  WebSocket start_client() const {
    const Words lines = lines_of(content_of(profile + "/DevToolsActivePort") + "\n");
    return {std::stoi(lines.at(0)), lines.at(1), Deadline(Duration{60'000})};
  }

  std::string profile = scratch / "XDG_CONFIG_HOME/chromium";
  std::string window;
};

TEST_F(DevTools, AttachingGetsThroughTheDialogEachTime) {
  open_guarded("fr");
  EXPECT_THAT(text({"cdp-attach", "--timeout", "120"}),
              testing::AllOf(HasSubstr("approved with \"Autoriser\""),
                             HasSubstr("1 open page(s):\n  \"Own page\"")));
  EXPECT_THAT(
      each(json({"cdp-attach", "--demo", "--profile", profile, "--timeout", "120"})["visited"],
           "title"),
      ElementsAre("One", "Two", "Three"));
}

TEST_F(DevTools, TheDialogMayReadFromRightToLeft) {
  open_guarded("ar");
  EXPECT_THAT(each(json({"cdp-attach", "--timeout", "120"})["pages"], "title"),
              ElementsAre("Own page"));
}

TEST_F(DevTools, AnotherClientIsApprovedOnlyByTheOwnerOfItsPort) {
  open_guarded("fr");
  EXPECT_EQ(error_code({"cdp-attach", "--approve", "--timeout", "0"}), "timeout");
  WebSocket client = start_client();
  text({"wait", "Autoriser", "--actionable", "--timeout", "120"});
  environment["DESKHAND_ALLOWED_APPS"] = "galculator";
  EXPECT_EQ(error_code({"cdp-attach", "--approve"}), "policy_denied");
  environment.erase("DESKHAND_ALLOWED_APPS");
  write_file(scratch / "DevToolsActivePort", std::to_string(free_port()) + "\n/devtools/browser/x");
  EXPECT_THAT(
      failure({"cdp-attach", "--approve", "--profile", scratch.folder()}).value("error", ""),
      HasSubstr("nothing listens"));
  EXPECT_FALSE(client.answer());
  EXPECT_EQ(json({"cdp-attach", "--approve", "--timeout", "120"})["approved"], true);
  ASSERT_TRUE(eventually([&] { return client.answer().has_value(); }));
  EXPECT_THAT(client.answer().value(), StartsWith("HTTP/1.1 101"));
  text({"wait", "Autoriser", "--actionable", "--gone", "--timeout", "60"});
}

TEST_F(DevTools, LaunchOpensAndVerifiesAPort) {
  const Json port = json(Words{"launch", "--cdp", "--timeout", "120", "--"} + chromium())["cdp"];
  EXPECT_THAT(
      run({"curl", "--silent", "--noproxy", "*", port.value("http_endpoint", "") + "/json/version"})
          .output,
      HasSubstr(port.value("websocket_url", "none")));
  EXPECT_EQ(error_code({"launch", "galculator", "--cdp-port", port["port"].dump()}),
            "bad_argument");
  EXPECT_THAT(failure({"launch", "--cdp", "--", "sh", "-c", "exec galculator"}).value("error", ""),
              HasSubstr("serves no DevTools"));
}

}  // namespace

}  // namespace deskhand::test
