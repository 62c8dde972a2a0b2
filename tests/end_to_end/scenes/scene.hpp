// The tests that build their own window, in every toolkit. tests/fixtures/scene/README.md describes
// the widgets and the commands. The proof of an action is the scene's own log.
#pragma once

#include <cstdint>
#include <string>

#include "end_to_end/driver.hpp"

namespace deskhand::test {

struct SceneToolkit {
  /// "gtk3", "gtk4", "qt5", "qt6", "chromium", "firefox", "swing", "win32" or "uia".
  std::string name;
  Words command;
  /// The kinds of widget and the properties that the toolkit's interpreter does not have.
  Words lacking;
};

/// A test starts with an empty window. A browser takes seconds to start, so a test should show
/// several scenes, one after the other.
class Scenes : public OnDesktop, public testing::WithParamInterface<SceneToolkit> {
 protected:
  void SetUp() override;
  /// Runs when the desktop is ready, before the scene's program starts.
  virtual void prepare_desktop() {}

  bool can_share_desktop() const override { return true; }

  /// Runs a script in one turn of the program's main loop, and waits until the result shows.
  ///
  /// Spaces separate the words of a line, and 'single quotes' keep a word together. A line that
  /// starts with a kind of widget is short for `add`. Its parent is the nearest widget above it
  /// that is indented less, or else the window. The id `-` stands for a new id.
  ///
  ///     row -
  ///       label who Alice
  ///       button delete Delete
  ///     field search '' name=Search
  ///     on delete click log 'deleted {who}' ; set who text Bob
  void play(const std::string& script);
  /// Empties the window, forgets what was logged, and plays the script.
  void show(const std::string& script);
  /// Returns the lines that the scene has logged since the last call.
  Words logged();
  /// These two functions do not wait for the program, which may be blocked or may have crashed.
  void play_without_waiting(const std::string& script);
  Words logged_without_waiting();
  /// Returns what a text such as "{search}" or "{wrap.state}" expands to in the program.
  std::string expanded(const std::string& text);

  /// Whether the toolkit has a kind of widget or a property. A test leaves out only the scenes that
  /// need what the toolkit lacks.
  static bool has(const std::string& feature);
  /// Whether the toolkit's name starts with one of the prefixes, as in `is({"gtk", "qt6"})`.
  static bool is(const Words& prefixes);
  static bool is_page() { return is({"chromium", "firefox"}); }

  /// Takes a snapshot, and returns the refs of the controls with that name, in reading order. If a
  /// role is given, the controls must have that role.
  Words refs(const std::string& name, const std::string& role = "");
  /// Returns the ref of the first control with that name. Throws if no control has the name.
  std::string ref(const std::string& name, const std::string& role = "");
  Words in_window(const Words& words) const { return words + Words{"--window", window}; }
  /// Runs a command in the scene's window. The command must succeed.
  Json act(const Words& words) { return json(in_window(words)); }

  /// The command that starts the scene's program. Every instance plays the whole script.
  Words scene_command() const { return GetParam().command + Words{scratch / "log"}; }

  std::string window;
  std::int64_t pid = 0;

 private:
  /// Translates a test's script into the lines that an interpreter reads.
  std::string lines_for(const std::string& script);
  /// Appends lines to the script, waits until the program has run them, and returns the whole log.
  Words run_lines(const std::string& lines);

  std::size_t lines_read_ = 0;
  int last_number_ = 0;
};

}  // namespace deskhand::test
