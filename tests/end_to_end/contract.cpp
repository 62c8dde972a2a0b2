#include "end_to_end/contract.hpp"

#include <algorithm>
#include <filesystem>
#include <regex>

#include "os/console.hpp"

namespace deskhand::test {

void Contract::SetUp() {
  OnDesktop::SetUp();
  if (opens_fixture()) open();
}

void Contract::open(const Words& options) {
  const Json opened = launch(GetParam().command + Words{scratch / "log"} + options);
  window = opened.at("ref");
  pid = opened.at("pid");
  title_ = options.empty() ? "Fixture" : options.at(1);
  if (lacks(Gap::IsPage)) text({"wait", "Delete", "--window", window, "--timeout", "120"});
  logged();
}

std::string Contract::act_despite(Gap gap, const Words& words) {
  if (!lacks(gap)) return outcome_of(act(words));
  environment["DESKHAND_REAL_INPUT"] = "ask";
  const Json refusal = failure(in_window(words));
  environment["DESKHAND_REAL_INPUT"] = "auto";
  EXPECT_EQ(outcome_of(refusal), "not_invokable");
  EXPECT_THAT(refusal.value("hint", ""), HasSubstr("--headed"));
  EXPECT_THAT(logged(), IsEmpty());
  const Json reply = act(words);
  environment.erase("DESKHAND_REAL_INPUT");
  EXPECT_THAT(reply.value("via", ""), testing::AnyOf("pointer", "keyboard"));
  return outcome_of(reply);
}

Words Contract::logged() {
  if (lacks(Gap::IsPage)) {
    const auto flushes = [&] {
      return std::ranges::count(lines_of(content_of(scratch / "log")), "flushed");
    };
    const auto earlier = flushes();
    write_file(scratch / "log." + title_ + ".flush", "");
    EXPECT_TRUE(eventually([&] { return flushes() > earlier; }));
  }
  Words all = lines_of(content_of(scratch / "log"));
  std::erase(all, "flushed");
  const auto first = static_cast<std::ptrdiff_t>(std::exchange(lines_read_, all.size()));
  return {all.begin() + first, all.end()};
}

void Guards::TearDown() {
  environment.erase("DESKHAND_ALLOWED_APPS");
  environment.erase("DESKHAND_READ_ONLY");
  text({"daemon", "stop"});
  Contract::TearDown();
}

std::string Dialects::program_called(const std::string& name) const {
  const std::string path =
      scratch / (name + std::filesystem::path(DESKHAND_PROGRAM).extension().string());
  std::filesystem::copy_file(DESKHAND_PROGRAM, path);
  return path;
}

Json Dialects::embedding_options() const {
  Json variables(environment);
  for (const auto& [name, value] : process_context().environment) variables.emplace(name, nullptr);
  return {{"environment", variables}};
}

bool Dialects::eventually_logs(const std::string& line) const {
  return eventually(
      [&] { return content_of(scratch / "log").find(line + "\n") != std::string::npos; });
}

std::string matched(const std::string& text, const std::string& pattern) {
  std::smatch match;
  if (!std::regex_search(text, match, std::regex(pattern)))
    throw std::runtime_error("nothing matches " + pattern + " in " + text);
  return match[1];
}

}  // namespace deskhand::test
