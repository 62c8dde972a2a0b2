// Traces, exports and replays work in real programs.
#include <filesystem>
#include <thread>

#include "base/text.hpp"
#include "end_to_end/contract.hpp"
#include "end_to_end/linux/on_x11.hpp"

namespace deskhand::test {
namespace {

class Replayed : public OnX11 {
 protected:
  /// Launches the program, and starts a trace of the commands that follow.
  void begin(const Words& command) {
    command_ = command;
    prepare_profile();
    window = launch(command)["ref"];
    text({"trace", "start", scratch / "trace", "--pictures"});
  }

  std::string found(const Words& search) {
    return json(Words{"wait", "--exact", "--actionable", "--window", window, "--timeout", "120"} +
                search)["matches"]
        .at(0)["ref"];
  }

  /// Replays the trace on a new desktop, in a window of another size, while a thread keeps a core
  /// busy.
  void replay() {
    text({"trace", "stop"});
    text({"trace", "export", scratch / "trace", "--out", scratch / "script"});
    std::cout << content_of(scratch / "script");
    text({"desktop", "stop", "test"});
    for (const char* name :
         {"log", "saved.txt", "saved.ods", "profile", "XDG_CONFIG_HOME", "XDG_DATA_HOME"})
      std::filesystem::remove_all(scratch / name);
    text({"desktop", "start", "--size", "1400x900", "--deadline", "120"});
    const std::jthread load([](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
      }
    });
    prepare_profile();
    const std::string fresh = launch(command_)["ref"];
    text({"windows", "move", fresh, "30", "40", "--width", "1111", "--height", "777"});
    EXPECT_THAT(
        text({"replay", scratch / "script", "--timeout", "120", "--junit", scratch / "junit.xml"}),
        StartsWith("passed: "));
    run({"xmllint", "--noout", scratch / "junit.xml"});
  }

  void save_as(const std::string& name) {
    text({"menu", "File > Save As", "--window", window, "-q", "--deadline", "120"});
    const std::string dialog =
        json({"wait", "--window", "Save", "--timeout", "120"})["windows"].at(0)["ref"];
    text({"fill", ref_of(dialog, "Name:"), scratch / name, "-q"});
    text({"click", ref_of(dialog, "Save"), "-q"});
    ASSERT_TRUE(eventually([&] { return !content_of(scratch / name).empty(); }));
  }

  std::string window;

 private:
  void prepare_profile() {
    std::filesystem::create_directories(scratch / "profile/user");
    write_file(scratch / "profile/user/registrymodifications.xcu",
               content_of(SOURCE_FOLDER "/tests/fixtures/office.xcu"));
  }

  Words command_;
};

TEST_F(Replayed, ANoteIsWrittenAndSavedInAnEditor) {
  begin({"mousepad"});
  const std::string page =
      json({"find", "", "--type", "Edit", "--window", window})["matches"].at(0)["ref"];
  text({"fill", page, "Spaß\n\"so\" $5", "-q"});
  text({"key", "Ctrl+End", "Enter", "--target", page, "-q"});
  text({"type", "end", "-q"});
  save_as("saved.txt");
  replay();
  EXPECT_TRUE(file_eventually_has(scratch / "saved.txt", "Spaß\n\"so\" $5\nend"));
}

TEST_F(Replayed, ASumIsWorkedOutInASpreadsheet) {
  begin(
      {"soffice", "-env:UserInstallation=file://" + scratch / "profile", "--norestore", "--calc"});
  for (const auto& [cell, value] :
       {std::pair("A1", "12"), std::pair("A2", "30.5"), std::pair("A3", "=SUM(A1:A2)")})
    text({"fill", json({"get", std::string("cell:") + cell, "role", "--window", window})["ref"],
          value, "-q"});
  text({"fill", "cell:B1", "--table", "x;y", "--window", window, "-q"});
  text({"select", "cell:B1:C1", "--window", window, "-q"});
  save_as("saved.ods");
  replay();
  EXPECT_THAT(content_of(scratch / "script"),
              HasSubstr("fill cell:A3 =SUM(A1:A2)\nexpect --target cell:A3 --value 42.5\n"));
  EXPECT_THAT(content_of(scratch / "script"),
              testing::AllOf(HasSubstr("--table\n"), HasSubstr("select cell:B1:C1\n")));
  EXPECT_TRUE(eventually([&] {
    return try_run({"unzip", "-p", scratch / "saved.ods", "content.xml"})
               .output.find(R"(office:value="42.5")") != std::string::npos;
  }));
}

TEST_F(Replayed, AFormIsFilledInABrowserAndItsTraceShownInOne) {
  begin(fixture("chromium"));
  const std::string hostile = "</pre><h1>x</h1><script>document.title='run'</script>";
  text({"fill", found({"Name", "--type", "Edit"}), hostile, "-q"});
  text({"fill", found({"Password", "--type", "Edit"}), "hush", "-q"});
  text({"check", found({"Gift wrap"}), "-q"});
  text({"select", found({"Colour", "--type", "ComboBox"}), "Blue", "-q"});
  text({"click", found({"Count", "--type", "Button"}), "-q"});
  text({"click", json({"find", "Delete", "--window", window})["matches"].at(1)["ref"], "-q"});
  environment["DESKHAND_SECRET_PASSWORD"] = "another";
  replay();
  for (const std::string& line : Words{"name " + hostile, "password another", "wrap True",
                                       "colour Blue", "clicked Count", "deleted Bob"})
    EXPECT_TRUE(file_eventually_has(scratch / "log", line + "\n")) << line;

  EXPECT_EQ(std::filesystem::status(scratch / "trace").permissions(), std::filesystem::perms{0600});
  text({"trace", "view", scratch / "trace", "--out", scratch / "trace.html"});
  text({"key", "Ctrl+L", "--window", "chromium", "-q"});
  text({"type", "file://" + scratch / "trace.html", "--submit", "-q"});
  text({"wait", "The window before this step", "--type", "Image", "--window", "deskhand trace",
        "--timeout", "120"});
  EXPECT_THAT(text({"read", "document:", "--full", "--window", "deskhand trace"}),
              testing::AllOf(HasSubstr(hostile), HasSubstr("[withheld]"), Not(HasSubstr("hush"))));
}

TEST_F(Replayed, AScriptWorksTheWindowThatItLaunched) {
  const std::string users = launch({"galculator"})["ref"];
  text({"replay", "-"},
       "launch galculator\nwindow galculator\nclick 7\nexpect --target edit: --value 7");
  EXPECT_EQ(text({"read", "edit:", "--window", users}), "0\n");
}

}  // namespace

}  // namespace deskhand::test
