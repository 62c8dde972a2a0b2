// The contract suite: the tests that every backend must pass. They run on a fixture program that
// has the same controls in each toolkit. The proof of an action is the fixture's own log.
// docs/reference/toolkits.md has a table of the gaps.
#pragma once

#include "base/flags.hpp"
#include "end_to_end/driver.hpp"

namespace deskhand::test {

/// Something that a toolkit does not offer to accessibility. The suite checks for a refusal
/// instead.
enum class Gap : std::uint8_t {
  CheckBoxesNeedPointer,
  ComboBoxesNeedKeys,
  TreesNeedPointer,
  FocusNeedsPointer,
  NoTableRows,
  NoMenuBar,
  /// A menu has items only while it is open.
  ClosedMenusAreEmpty,
  NoMenuShortcuts,
  /// The fixture's people are labels beside buttons, not the rows of a list.
  NoListRows,
  ListsNeedWheel,
  /// The fixture's button "Far" is not inside a scrolled pane.
  NoScrolledPane,
  /// With accessibility on, the toolkit takes minutes to build 100,000 rows, so the table has
  /// 2,500.
  ShorterTable,
  /// The fixture is a web page. It loads after its window has opened, and its table's headers count
  /// as a row.
  IsPage,
  /// Characters beyond U+FFFF do not arrive.
  NoEmoji,
  /// Sliders drop the number that they are given.
  SlidersIgnoreNumbers,
  /// A slider reaches a number in steps of 1, and its handler hears each step.
  SlidersMoveInSteps,
  /// The fixture is a program of macOS. Its keys edit as on a Mac, its menu bar starts with the
  /// program's own menu, and the program runs on without windows.
  IsOnMac,
};

struct Toolkit {
  std::string name;
  Words command;
  Flags<Gap> gaps;
};

class Contract : public OnDesktop, public testing::WithParamInterface<Toolkit> {
 protected:
  void SetUp() override;

  bool can_share_desktop() const override { return true; }
  /// A suite that returns false opens its fixtures itself.
  virtual bool opens_fixture() const { return true; }

  /// Launches a fixture, and makes it the current window. Any `options` start with `--title TITLE`.
  void open(const Words& options = {});
  static bool lacks(Gap gap) { return GetParam().gaps.has(gap); }
  static std::string sample() { return lacks(Gap::NoEmoji) ? "Spaß 你好" : "Spaß 你好 😀"; }
  /// Returns the chord of a shortcut, such as Ctrl+A on a PC and Cmd+A on a Mac.
  static std::string shortcut(const std::string& key) {
    return (lacks(Gap::IsOnMac) ? "Cmd+" : "Ctrl+") + key;
  }
  std::string ref(const std::string& name) { return ref_of(window, name); }
  Words in_window(const Words& words) const { return words + Words{"--window", window}; }
  /// Runs a command in the fixture's window. The command must succeed.
  Json act(const Words& words) { return json(in_window(words)); }
  /// Runs an action and returns its effect. If the toolkit has `gap`, the action must first be
  /// refused as on a person's desktop, and must then succeed by automatic real input.
  std::string act_despite(Gap gap, const Words& words);
  /// Returns the lines that the fixture has logged since the last call.
  Words logged();

  std::string window;
  std::int64_t pid = 0;

 private:
  std::size_t lines_read_ = 0;
  std::string title_;
};

/// The tests of controls and their refs. They also apply to the inside of a web page.
class Controls : public Contract {};

/// The tests of numbers, tabs, expanders, scrolled panes and tables. LibreOffice's fixture does not
/// have these controls.
class RichControls : public Contract {};

/// The tests of the owner's guards, the daemon and goals. One toolkit for each reader is enough.
class Guards : public Contract {
 protected:
  void TearDown() override;
  bool can_share_desktop() const override { return false; }
};

/// The tests of the dialects that imitate other tools, of the library and of the TinyBus module.
class Dialects : public Contract {
 protected:
  bool can_share_desktop() const override { return false; }

  /// Copies deskhand to a file of that name, and returns the path.
  std::string program_called(const std::string& name) const;
  /// Returns the test's settings, as the library and the module take them.
  Json embedding_options() const;
  [[nodiscard]] bool eventually_logs(const std::string& line) const;
};

/// Returns the first group of the pattern's first match. Throws if the pattern does not match.
std::string matched(const std::string& text, const std::string& pattern);

// Each system's folder defines these commands.
Words editor_command();
Words environment_printer();

}  // namespace deskhand::test
