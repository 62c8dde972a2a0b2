// A password stays out of every file that deskhand writes, even after the program has shown it.
#include <filesystem>
#include <string>

#include "end_to_end/scenes/scene.hpp"

namespace deskhand::test {
namespace {

/// Returns the files under the folder whose content has the text.
Words files_that_hold(const std::string& folder, const std::string& text) {
  Words paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const std::string path = entry.path().string();
    if (entry.is_regular_file() && content_of(path).find(text) != std::string::npos)
      paths.push_back(path);
  }
  return paths;
}

TEST_P(Scenes, APasswordThatIsShownLaterStaysOutOfTracesAndReports) {
  const std::string form = R"(
    password secret '' name=Password
    label echo Hidden
    button reveal Show
    on reveal click set secret reveal on ; set echo text 'It is {secret}')";
  show(form);
  text({"trace", "start", scratch / "trace"});
  EXPECT_EQ(error_code(in_window({"fill", "Password", "--secret", "Hunter1"})), "bad_argument");
  act({"fill", "Password", "Hunter2", "-q"});
  act({"click", "Show"});
  EXPECT_EQ(expanded("{echo}"), "It is Hunter2");
  act({"wait", "It is Hunter2"});
  act({"fill", "Password", "Hunter3"});
  text({"trace", "stop"});
  EXPECT_THAT(content_of(scratch / "trace"),
              testing::AllOf(HasSubstr("Show"), Not(HasSubstr("Hunter"))));
  EXPECT_THAT(text({"trace", "export", scratch / "trace"}),
              testing::AllOf(HasSubstr("click Show"), Not(HasSubstr("Hunter"))));

  show(form);
  write_file(scratch / "script",
             "window Fixture\nfill Password Hunter4\nclick Show\nexpect \"It is wrong\"\n");
  const ProcessResult replayed = try_deskhand(
      {"replay", scratch / "script", "--timeout", "1", "--junit", scratch / "junit.xml"});
  EXPECT_EQ(replayed.exit_code, 1);
  EXPECT_EQ(expanded("{echo}"), "It is Hunter4");
  for (const std::string& report :
       {replayed.output + replayed.errors, content_of(scratch / "junit.xml")})
    EXPECT_THAT(report, testing::AllOf(HasSubstr("It is wrong"), Not(HasSubstr("Hunter"))));
}

TEST_P(Scenes, ALentSecretThatAProgramShowsIsNotStored) {
  environment["DESKHAND_SECRET_BANK"] = "Tr0ub4dor";
  show(R"(
    group - 'Account Tr0ub4dor'
      row -
        label - Tr0ub4dor
        button copy 'Copy Tr0ub4dor'
    on copy click log copied)");
  EXPECT_THAT(text(in_window({"snapshot"})), Not(HasSubstr("Tr0ub4dor")));
  act({"click", ref("Copy [secret BANK]")});
  EXPECT_THAT(logged(), ElementsAre("copied"));
  EXPECT_THAT(files_that_hold(scratch / "state", "Tr0ub4dor"), IsEmpty());
}

}  // namespace
}  // namespace deskhand::test
