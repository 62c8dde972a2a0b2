// Tests what deskhand's reading costs a GTK 3 program.
#include <csignal>
#include <filesystem>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "end_to_end/contract.hpp"
#include "end_to_end/linux/on_x11.hpp"
#include "os/files.hpp"

namespace deskhand::test {
namespace {

class Connections : public OnX11 {
 protected:
  void open(const std::string& name, const Words& options = {}) {
    window = launch(fixture(name) + options);
  }
  Json act(const Words& words) { return json(words + Words{"--window", window.at("ref")}); }

  /// Returns the sockets that the program has open.
  std::set<std::string> sockets() const {
    std::set<std::string> found;
    std::error_code ignored;
    for (const auto& entry :
         std::filesystem::directory_iterator("/proc/" + window.at("pid").dump() + "/fd")) {
      const std::string target = std::filesystem::read_symlink(entry, ignored);
      if (target.starts_with("socket:")) found.insert(target);
    }
    return found;
  }

  /// Returns the keepers that this test's commands have started.
  std::vector<pid_t> keepers() const {
    std::vector<pid_t> found;
    for (const std::string& name : file_names("/proc")) {
      try {
        const auto has = [&](const char* file, const std::string& part) {
          return content_of("/proc/" + name + file).find(part) != std::string::npos;
        };
        if (parse_integer(name) && has("/cmdline", "--keep-connections") &&
            has("/environ", scratch.folder()))
          found.push_back(std::stoi(name));
      } catch (const Error&) {
        // The process has ended meanwhile.
        continue;
      }
    }
    return found;
  }

  Json window;
};

TEST_F(Connections, ShortCommandsShareTheirConnectionsAndNeedNoKeeper) {
  open("gtk3");
  const std::size_t at_start = sockets().size();
  // A busy program may miss a handover, and then gets a new connection.
  ASSERT_TRUE(eventually([&] {
    const std::set<std::string> before = sockets();
    for (int count = 0; count < 3; ++count) act({"click", "Count", "-q"});
    return HasFailure() || (before.size() > at_start && sockets() == before);
  }));
  ASSERT_EQ(keepers().size(), 1U);
  kill(keepers().front(), SIGKILL);
  EXPECT_EQ(outcome_of(act({"click", "Count", "-q"})), "changed");
}

TEST_F(Connections, DialogsShareOneKeeperWhichEndsWithTheProgram) {
  open("gtk3");
  for (int count = 0; count < 3; ++count) {
    ASSERT_EQ(outcome_of(act({"click", "Ask", "-q"})), "dialog");
    EXPECT_EQ(outcome_of(act({"key", "Escape", "-q"})), "closed");
  }
  EXPECT_THAT(lines_of(content_of(scratch / "log")), Contains("answer no").Times(3));
  EXPECT_EQ(keepers().size(), 1U);
  text({"quit", "pid:" + window.at("pid").dump(), "--force"});
  EXPECT_TRUE(eventually([&] { return keepers().empty(); }));
}

TEST_F(Connections, ABoxOfThousandsOfButtonsIsReadWithoutFreezingItsProgram) {
  open("buttons_gtk3", {"--rows", "6000"});
  act({"wait", "Button 3", "--timeout", "120"});
  Json view;
  for (int count = 0; count < 3; ++count) view = act({"snapshot"});
  text({"click", ref_named(view["elements"], "Button 3"), "-q"});
  EXPECT_TRUE(file_eventually_has(scratch / "log", "Button 3\n"));
}

}  // namespace
}  // namespace deskhand::test
