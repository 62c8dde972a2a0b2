// The contract that every backend keeps, over a fixture of the same controls in each toolkit.
// The proof of an action is the fixture's own log. docs/support.md tabulates the gaps.
#pragma once

#include "base/flags.hpp"
#include "end_to_end/driver.hpp"

namespace deskhand::test {

/// What a toolkit does not offer to accessibility. The suite checks the refusal instead.
enum class Gap : std::uint8_t {
  CheckBoxesNeedPointer,
  ComboBoxesNeedKeys,
  TreesNeedPointer,
  FocusNeedsPointer,
  MaskedFieldsUnmarked,
  NoTableRows,
  NoMenuBar,
  /// The fixture's people are labels beside buttons, not the rows of a list.
  NoListRows,
  ListsNeedWheel,
  /// The fixture's button "Far" is in nothing that scrolls.
  NoScrolledPane,
  /// With accessibility on it takes minutes to build 100,000 rows, so its table has 2,500.
  ShorterTable,
  /// It is a page, which loads after its window has opened and whose headers are a row.
  IsPage,
  /// Characters beyond U+FFFF do not arrive.
  NoEmoji,
  /// Sliders and spinners drop the number that they are given.
  NumbersIgnored,
};

struct Toolkit {
  std::string name;
  Words command;
  Flags<Gap> gaps;
};

class Contract : public OnDesktop, public testing::WithParamInterface<Toolkit> {
 protected:
  void SetUp() override;

  /// `options` start with the title, if there are any.
  void open(const Words& options = {});
  static bool lacks(Gap gap) { return GetParam().gaps.has(gap); }
  static std::string sample() { return lacks(Gap::NoEmoji) ? "Spaß 你好" : "Spaß 你好 😀"; }
  std::string ref(const std::string& name) { return ref_of(window, name); }
  /// Runs an action with the fixture as its window.
  Json act(const Words& words) { return json(words + Words{"--window", window}); }
  /// Where the toolkit has `gap`, the action must be refused and then work with `--headed`.
  std::string act_despite(Gap gap, const Words& words);
  /// The lines since the last call.
  Words logged();

  std::string window;
  std::int64_t pid = 0;

 private:
  std::size_t lines_read_ = 0;
  std::string title_;
};

/// The part of it that concerns controls and their refs, and so holds for the inside of a page too.
class Controls : public Contract {};

/// Numbers, tabs, expanders, scrolled panes and tables, which LibreOffice's fixture does not have.
class RichControls : public Contract {};

/// The owner's guards, the daemon and goals, for which one toolkit of each reader will do.
class Guards : public Contract {
 protected:
  void TearDown() override;
};

/// The originals' languages, the library and the TinyBus module.
class Dialects : public Contract {
 protected:
  /// A copy of the program under another name.
  std::string program_called(const std::string& name) const;
  /// The test's settings, as the library and the module take them.
  Json embedding_options() const;
  bool comes_to_log(const std::string& line) const;
};

/// The first group of the first match. Throws if there is none.
std::string matched(const std::string& text, const std::string& pattern);

// Each system's folder names these.
Words editor_command();
Words environment_printer();

}  // namespace deskhand::test
