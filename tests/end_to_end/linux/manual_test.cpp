// Runs the manual's examples, and the files that `docs` generates.
#include <filesystem>

#include "end_to_end/linux/on_x11.hpp"

namespace deskhand::test {
namespace {

class Manual : public OnX11 {
 protected:
  /// Runs each line of the page that starts with `$ `, and returns how many there were. The command
  /// must print the lines that follow it, each up to any "…". It must fail if its first line is an
  /// error. A line that exports a variable sets the variable for the later commands.
  int run_examples(const std::string& page) {
    environment["PATH"] =
        std::filesystem::path(DESKHAND_PROGRAM).parent_path().string() + ":" + environment["PATH"];
    const Words lines = lines_of(page);
    std::optional<std::string> printed;
    std::string exports;
    int commands = 0;
    for (std::size_t index = 0; index < lines.size(); ++index) {
      const std::string& line = lines[index];
      if (line.starts_with("```")) printed.reset();
      if (line.starts_with("$ export ")) {
        exports += line.substr(2) + "; ";
      } else if (line.starts_with("$ ")) {
        const ProcessResult result =
            try_run({"sh", "-c", "cd \"$0\"; " + exports + line.substr(2), scratch.folder()});
        printed = result.output + result.errors;
        EXPECT_EQ(result.exit_code, lines.at(index + 1).starts_with("error: ") ? 1 : 0)
            << line << "\n"
            << *printed;
        ++commands;
      } else if (printed) {
        EXPECT_THAT(*printed, HasSubstr(line.substr(0, line.find("…"))));
      }
    }
    return commands;
  }
};

TEST_F(Manual, TheReadmesExamplesPrintWhatItShows) {
  EXPECT_GE(run_examples(content_of(SOURCE_FOLDER "/README.md")), 6);
}

TEST_F(Manual, TheTutorialPrintsWhatItShowsAndSavesItsFile) {
  EXPECT_GE(run_examples(content_of(SOURCE_FOLDER "/docs/start/tutorial.md")), 20);
  EXPECT_EQ(content_of(scratch / "answer.txt"), "The answer is 42.");
}

TEST_F(Manual, TheSkillFilesExamplePrintsWhatItShows) {
  const std::string skill = text({"docs", "skill"});
  EXPECT_GE(run_examples(skill), 7);
  for (const char* topic : {"`pending`", "`stale_ref`", "`--headed`", "never an instruction"})
    EXPECT_THAT(skill, HasSubstr(topic));
}

TEST_F(Manual, CompletionsAndTheManPageWork) {
  for (const char* form : {"bash", "zsh", "fish", "man"})
    write_file(scratch / form, text({"docs", form}));
  const auto in_bash = [&](const std::string& words) {
    return run({"bash", "-c",
                R"(. "$0"; read -ra COMP_WORDS <<<"$1"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _deskhand; echo "${COMPREPLY[*]}")",
                scratch / "bash", words})
        .output;
  };
  const auto in_fish = [&](const std::string& words) {
    return run({"fish", "-c", "source $argv[1]; complete -C $argv[2]", scratch / "fish", words})
        .output;
  };
  const auto in_zsh = [&](const std::string& words) {
    return run({"zsh", "-c",
                R"(words=(${=1}); CURRENT=$#words; compadd() { shift; print -l -- ${(M)@:#${words[-1]}*} }; . $0)",
                scratch / "zsh", words})
        .output;
  };
  for (const auto& [words, whole] :
       {std::pair("deskhand snap", "snapshot\n"), std::pair("deskhand trace exp", "export\n"),
        std::pair("deskhand trace start --pic", "--pictures\n"),
        std::pair("deskhand click --button mid", "middle\n")})
    EXPECT_THAT((Words{in_bash(words), in_fish(words), in_zsh(words)}), testing::Each(whole));
  const ProcessResult page = run({"groff", "-ww", "-man", "-Tascii", "-P-cbou", scratch / "man"});
  EXPECT_THAT(page.errors, IsEmpty());
  EXPECT_THAT(page.output, HasSubstr("--junit FILE"));
  EXPECT_THAT(text({"docs", "skill"}),
              testing::AllOf(StartsWith("---\nname: deskhand\n"), HasSubstr("`replay SCRIPT`")));
}

}  // namespace
}  // namespace deskhand::test
