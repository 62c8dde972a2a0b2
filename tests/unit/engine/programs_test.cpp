// Tests which window a launch returns, which instance a script uses, and what a command says when
// its program ends.
#include <algorithm>
#include <functional>
#include <memory>
#include <utility>

#include "features/replay/replay.hpp"
#include "model/trait.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

struct ScriptedChild : Child {
  std::int64_t pid() const override { return 9000; }
  std::optional<int> exit_code() override { return code; }
  bool includes(const ProcessId& process) override { return process.pid == own_pid; }
  std::vector<CommandWords> running_commands() override { return std::exchange(briefly_run, {}); }
  void kill() override {}

  std::optional<int> code;
  std::int64_t own_pid = -1;
  std::vector<CommandWords> briefly_run;
};

struct ProgramLife : OnFakeClock {
  ProgramLife() { add_replay_command(table); }

  void on_launch(const std::function<void(ScriptedChild&)>& start) {
    world.on_launch = [start](const LaunchRequest&) {
      auto child = std::make_unique<ScriptedChild>();
      start(*child);
      return child;
    };
  }

  FakeWindow& open(const std::string& title, const CommandWords& command) {
    FakeWindow& window = world.open(title);
    window.window.process_name = command.front();
    world.commands[window.window.process.pid] = command;
    world.add(window.root, Role::Edit, "Text");
    return window;
  }

  void end(const FakeWindow& window, ProcessEnd how) {
    world.ends[window.window.process.pid] = std::move(how);
    world.close(window);
  }

  /// Returns the title of the window that a launch returns, or else the error's code. The child
  /// ends with 0 after it has run `helper`, and a process with `other` as its command opens a
  /// window.
  std::string launched(const Words& command, const CommandWords& other,
                       const CommandWords& helper = {}) {
    on_launch([=, this](ScriptedChild& child) {
      child.code = 0;
      child.briefly_run = {helper};
      open("Report - Editor", other);
    });
    const Json reply = json(Words{"launch", "--timeout", "3", "--"} + command);
    world.windows.pop_front();
    return reply.contains("window") ? reply["window"].value("title", "") : outcome_of(reply);
  }

  Json replay(const std::string& script) {
    write_file(scratch / "script", script);
    return json({"replay", "script", "-q", "--timeout", "1"});
  }

  /// Makes `launch` open an editor with the buttons Crash and Quit.
  void launch_editors(const std::string& title, const CommandWords& command) {
    on_launch([=, this](ScriptedChild& child) {
      FakeWindow& own = open(title, command);
      child.own_pid = own.window.process.pid;
      world.add(own.root, Role::Button, "Crash").on_press = [&] { end(own, {139, "SIGSEGV"}); };
      world.add(own.root, Role::Button, "Quit").on_press = [&] { end(own, {0}); };
    });
  }
};

TEST_F(ProgramLife, ALaunchReturnsAnotherProcesssWindowOnlyIfSomethingLinksThem) {
  EXPECT_EQ(launched({"true"}, {"editor"}), "timeout");
  EXPECT_EQ(launched({"sh", "-c", ":"}, {"shotwell"}), "timeout");
  EXPECT_EQ(launched({"python3", "report.py"}, {"python3", "editor.py"}), "timeout");
  EXPECT_EQ(launched({"open", "port.txt"}, {"editor"}), "timeout");
  EXPECT_EQ(launched({"editor"}, {"editor-server"}), "Report - Editor");
  EXPECT_EQ(launched({"calc"}, {"CalculatorApp.exe"}), "Report - Editor");
  EXPECT_EQ(launched({"python3", "editor.py"}, {"python3", "-u", "/opt/editor.py"}),
            "Report - Editor");
  EXPECT_EQ(launched({"wrapper"}, {"editor"}, {"/usr/bin/editor"}), "Report - Editor");
  EXPECT_EQ(launched({"open", "report.txt"}, {"editor"}), "Report - Editor");
}

TEST_F(ProgramLife, ALaunchWaitsForItsOwnWindowWhileAnotherInstanceOpensOne) {
  ScriptedChild* started = nullptr;
  on_launch([&](ScriptedChild& child) {
    started = &child;
    open("Theirs", {"editor"});
  });
  context.progress = [&](const std::string&) {
    if (started->own_pid < 0) started->own_pid = open("Ours", {"editor"}).window.process.pid;
  };
  EXPECT_EQ(json({"launch", "editor"})["window"]["title"], "Ours");
}

TEST_F(ProgramLife, AnAttachDoesNotTakeAnotherScriptOfTheSameInterpreter) {
  open("Other", {"python3", "other.py"});
  launch_editors("Editor", {"python3", "editor.py"});
  for (const bool is_attached : {false, true}) {
    const Json reply = json({"launch", "--attach", "python3", "editor.py"});
    EXPECT_EQ(reply["window"]["title"], "Editor");
    EXPECT_EQ(reply["attached"], is_attached);
  }
}

TEST_F(ProgramLife, AnUnknownExitCodeIsNoSuccess) {
  open("Theirs", {"editor"});
  on_launch([](ScriptedChild& child) { child.code = unknown_exit_code; });
  EXPECT_THAT(json({"launch", "editor"}).value("error", ""), HasSubstr("discarded its exit code"));
  EXPECT_FALSE(json({"launch", "editor", "--window-optional"}).contains("exit_code"));
}

TEST_F(ProgramLife, ACrashFailsAnActionAndAnOrdinaryEndClosesTheWindow) {
  launch_editors("Editor", {"editor"});
  text({"launch", "editor"});
  const Json crash = json({"click", "Crash", "--window", "Editor"});
  EXPECT_THAT(crash.value("error", ""), HasSubstr("crashed with SIGSEGV"));
  EXPECT_EQ(crash["retry_safe"], false);
  text({"launch", "editor"});
  EXPECT_EQ(outcome({"click", "Quit", "--window", "Editor"}), "closed");
  world.ends[open("Editor", {"editor"}).window.process.pid] = {137, "SIGKILL"};
  EXPECT_EQ(json({"quit", "Editor", "--force"})["ended"], true);
}

TEST_F(ProgramLife, AProgramThatEndsDuringAReadIsNamedAsTheCause) {
  for (const Words& words :
       {Words{"snapshot"}, Words{"tree"}, Words{"find", "Text"}, Words{"read", "Text"},
        Words{"wait", "Never"}, Words{"fill", "Text", "x"}}) {
    for (const ProcessEnd& how : {ProcessEnd{139, "SIGSEGV"}, ProcessEnd{0}, ProcessEnd{}}) {
      const FakeWindow* window = &open("Editor", {"editor"});
      world.before_read = [&] {
        if (window != nullptr) end(*std::exchange(window, nullptr), how);
      };
      const Json reply = json(words + Words{"--window", "Editor"});
      EXPECT_THAT(reply.value("error", ""),
                  testing::AllOf(HasSubstr("editor"), HasSubstr("has ended")))
          << words.front();
      EXPECT_EQ(reply["retry_safe"], true);
    }
  }
}

TEST_F(ProgramLife, QuitWaitsLessForAProgramThatEitherEndsAtOnceOrStays) {
  const auto time_to_quit = [&](Traits traits) {
    FakeWindow& window = open("Files", {"files"});
    window.root.node.traits = traits;
    // The popup keeps the process running, and does not count as one of its windows.
    Window& popup = world.open("Popup").window;
    popup.kind = WindowKind::Popup;
    popup.process = window.window.process;
    const std::int64_t start = clock.elapsed();
    const Json reply = json({"quit", "Files", "--timeout", "6"});
    EXPECT_EQ(reply["effect"], "closed");
    EXPECT_EQ(reply["ended"], false);
    return clock.elapsed() - start;
  };
  EXPECT_LT(time_to_quit({Trait::EndsAtOnceOrStays}), 3000);
  EXPECT_GE(time_to_quit({}), 6000);
}

TEST_F(ProgramLife, ALaunchWaitsForATitleThatIsAboutToChange) {
  on_launch([&](ScriptedChild& child) {
    FakeWindow& own = open("Loading…", {"files"});
    child.own_pid = own.window.process.pid;
    clock.after(Duration{500}, [&own] { own.window.title = "Papers"; });
  });
  EXPECT_EQ(json({"launch", "files"})["window"]["title"], "Papers");
}

TEST_F(ProgramLife, ATextIsNotGoneBecauseItsProgramCrashed) {
  const auto wait_while_it_ends = [&](const Words& words, const ProcessEnd& how) {
    const FakeWindow* window = &open("Editor", {"editor"});
    context.progress = [&](const std::string& progress) {
      if (window != nullptr && progress.starts_with("waited"))
        end(*std::exchange(window, nullptr), how);
    };
    return json(Words{"wait", "--gone", "--window", "Editor"} + words).value("code", "gone");
  };
  EXPECT_EQ(wait_while_it_ends({"Text"}, {139, "SIGSEGV"}), "failed");
  EXPECT_EQ(wait_while_it_ends({"--target", "Text"}, {139, "SIGSEGV"}), "failed");
  EXPECT_EQ(wait_while_it_ends({"Text"}, {0}), "gone");
  EXPECT_EQ(wait_while_it_ends({}, {139, "SIGSEGV"}), "gone");
}

TEST_F(ProgramLife, AScriptNeverGoesOnInAnotherInstance) {
  FakeWindow& theirs = open("Notes - Editor", {"editor"});
  theirs.window.focused = true;
  launch_editors("Untitled - Editor", {"editor"});
  for (const char* rest : {"window Editor\nfill Text x", "window Notes\nfill Text x", "type x"}) {
    const Json report = replay(std::string("launch editor\nclick Quit --window editor\n") + rest);
    EXPECT_EQ(report["passed"], 2) << rest;
    EXPECT_EQ(report["ok"], false) << rest;
  }
  EXPECT_EQ(theirs.root.children.front().node.value, "");
  EXPECT_THAT(world.keys, IsEmpty());
  EXPECT_EQ(replay("launch editor\nquit editor --force\nexpect --window Editor --gone")["ok"],
            true);
}

TEST_F(ProgramLife, AScriptStillReachesOtherProgramsAndFailsIfItsOwnCrashes) {
  FakeWindow& other = open("Other", {"python3", "other.py"});
  const FakeWindow* own = nullptr;
  on_launch([&](ScriptedChild& child) {
    own = &open("Editor", {"python3", "editor.py"});
    child.own_pid = own->window.process.pid;
  });
  world.add(other.root, Role::Button, "Break").on_press = [&] { end(*own, {134, "SIGABRT"}); };
  const Json report = replay("launch python3 editor.py\nwindow Other\nfill Text x\nclick Break");
  EXPECT_EQ(other.root.children.front().node.value, "x");
  EXPECT_EQ(report["line"], 4);
  EXPECT_THAT(report.value("error", ""), HasSubstr("crashed with SIGABRT"));
}

TEST_F(ProgramLife, AScriptKeepsToItsWindowInAProcessThatItShares) {
  FakeWindow& theirs = open("Editor", {"editor"});
  on_launch([&](ScriptedChild& child) {
    child.code = 0;
    open("Editor", {"editor"}).window.process = theirs.window.process;
  });
  EXPECT_EQ(
      replay(
          "launch editor\nwindow Editor\nfill Text x\nwindows close Editor\nfill Text y")["passed"],
      3);
  EXPECT_EQ(theirs.root.children.front().node.value, "");
}

}  // namespace
}  // namespace deskhand::test
