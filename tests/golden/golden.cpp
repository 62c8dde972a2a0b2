#include "golden/golden.hpp"

#include <cstdlib>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/trait.hpp"
#include "support/support.hpp"
#include "view/prune.hpp"
#include "view/render.hpp"

namespace deskhand::test {
namespace {

/// The switch has no default, so the compiler reports a trait that is missing here.
std::string_view trait_name(Trait trait) {
  switch (trait) {
    case Trait::Markup: return "markup";
    case Trait::FillerName: return "filler-name";
    case Trait::MaybeMasked: return "maybe-masked";
    case Trait::InClosedMenu: return "in-closed-menu";
    case Trait::Hidden: return "hidden";
    case Trait::NativeIdMayRecur: return "native-id-may-recur";
    case Trait::Multiline: return "multiline";
    case Trait::TakesIsoMoment: return "takes-iso-moment";
    case Trait::KeepsTypingFormat: return "keeps-typing-format";
    case Trait::Formatted: return "formatted";
    case Trait::TellsUnformattedNumbers: return "tells-unformatted-numbers";
    case Trait::TakesPastedRows: return "takes-pasted-rows";
    case Trait::TellsMerges: return "tells-merges";
    case Trait::UnderMergedCell: return "under-merged-cell";
    case Trait::FormulaWithoutText: return "formula-without-text";
    case Trait::InSharedMenuBar: return "in-shared-menu-bar";
    case Trait::FileChooserWithGoToSheet: return "file-chooser-with-go-to-sheet";
    case Trait::InHiddenRowOrColumn: return "in-hidden-row-or-column";
    case Trait::NeedsTyping: return "needs-typing";
    case Trait::SearchedByName: return "searched-by-name";
    case Trait::Notification: return "notification";
    case Trait::Floating: return "floating";
    case Trait::Sheet: return "sheet";
    case Trait::RowsOnDemand: return "rows-on-demand";
    case Trait::Hypertext: return "hypertext";
    case Trait::TextBeyondChildren: return "text-beyond-children";
    case Trait::EnterStartsParagraph: return "enter-starts-paragraph";
    case Trait::OwnLine: return "own-line";
    case Trait::NotALabel: return "not-a-label";
    case Trait::SelectionNotReported: return "selection-not-reported";
    case Trait::NeedsKeyToClear: return "needs-key-to-clear";
    case Trait::StaleWhileCurrent: return "stale-while-current";
    case Trait::CommitsOnFocusLoss: return "commits-on-focus-loss";
    case Trait::ToggleSkipsCommand: return "toggle-skips-command";
    case Trait::MayHaveCheckBox: return "may-have-check-box";
    case Trait::SelectingLeavesCurrentRow: return "selecting-leaves-current-row";
    case Trait::FocusMakesRowCurrent: return "focus-makes-row-current";
    case Trait::HasOffscreenChild: return "has-offscreen-child";
    case Trait::SettingSkipsEditHandler: return "setting-skips-edit-handler";
    case Trait::EchoesSetValue: return "echoes-set-value";
    case Trait::EnterChoosesTwice: return "enter-chooses-twice";
    case Trait::UnreadRowsLackName: return "unread-rows-lack-name";
    case Trait::LooksUpRows: return "looks-up-rows";
    case Trait::InvokingSkipsFocus: return "invoking-skips-focus";
    case Trait::Covered: return "covered";
    case Trait::FadesOut: return "fades-out";
    case Trait::OpensOnlyByPointer: return "opens-only-by-pointer";
    case Trait::PositionIsEstimated: return "position-is-estimated";
    case Trait::EndsAtOnceOrStays: return "ends-at-once-or-stays";
    case Trait::DefaultButton: return "default-button";
    case Trait::FileChooserWithLocationBar: return "file-chooser-with-location-bar";
    case Trait::FileChooserWithNameField: return "file-chooser-with-name-field";
    case Trait::FileChooserWithNameBox: return "file-chooser-with-name-box";
    case Trait::SelectsOneRow: return "selects-one-row";
    case Trait::NativeRoleIsDocument: return "native-role-is-document";
    case Trait::Terminal: return "terminal";
    case Trait::FocusablePane: return "focusable-pane";
    case Trait::DoubtfulName: return "doubtful-name";
  }
  return "unknown";
}

std::vector<std::string> trait_names(Traits traits) {
  std::vector<std::string> names;
  for (std::uint8_t bit = 0; bit < 64; ++bit) {
    const auto trait = static_cast<Trait>(bit);
    if (traits.has(trait)) names.emplace_back(trait_name(trait));
  }
  return names;
}

std::string node_text(const Node& node) {
  std::string line = formatted("[{}]", name_of(node.role));
  const auto add_text = [&](std::string_view prefix, const std::string& text) {
    if (!text.empty()) line += formatted(" {}{}", prefix, quote(text));
  };
  const auto add_list = [&](std::string_view name, const std::vector<std::string>& words) {
    if (!words.empty()) line += formatted(" {}={}", name, join(words, ","));
  };
  add_text("", node.name);
  if (node.value) line += formatted(" = {} ({})", quote(*node.value), node.value_length);
  add_text("label=", node.label);
  add_text("description=", node.description);
  add_text("id=", node.id);
  add_text("shortcut=", node.shortcut);
  add_list("states", names_of(node.states));
  add_list("actions", names_of(node.actions));
  add_list("traits", trait_names(node.traits));
  if (node.row) line += formatted(" row={}", *node.row);
  if (node.column) line += formatted(" column={}", *node.column);
  if (node.row_count != 0 || node.column_count != 0)
    line += formatted(" size={}x{}", node.row_count, node.column_count);
  if (node.unread != 0) line += formatted(" unread={}", node.unread);
  if (node.bounds) line += " at " + to_string(*node.bounds);
  return line;
}

}  // namespace

void expect_golden(const std::string& path, const std::string& actual) {
  const char* regenerate = std::getenv("DESKHAND_REGENERATE_GOLDEN");
  if (regenerate != nullptr && std::string_view(regenerate) == "1") write_file(path, actual);
  const std::string expected = content_of(path);
  if (expected == actual) return;
  ADD_FAILURE() << "The text differs from " << path << ":\n"
                << testing::internal::edit_distance::CreateUnifiedDiff(lines_of(expected),
                                                                       lines_of(actual))
                << "If the change is intended, run the test with DESKHAND_REGENERATE_GOLDEN=1.";
}

std::string view_text(const Tree& tree, bool everything) {
  if (tree.nodes.empty()) return "(no tree)\n";
  const NamedTree named = name_nodes(tree);
  std::string text;
  for (const Entry& entry : choose_entries(named, {.all = everything, .offscreen = everything}))
    text += indented_line(element_of(named, entry)) + '\n';
  return text;
}

std::string tree_text(const Tree& tree) {
  if (tree.nodes.empty()) return "(no tree)\n";
  std::string text;
  for (const Entry& entry : every_entry(tree, 0, std::nullopt))
    text += std::string(entry.depth, ' ') + node_text(tree[entry.node]) + '\n';
  if (tree.cut_short) text += "(cut short)\n";
  if (tree.has_more_offscreen) text += "(more is off screen)\n";
  if (tree.still_loading) text += "(still loading)\n";
  return text;
}

std::string golden_text(const Tree& tree, const Window& window) {
  return formatted("== window\n{}\n== view\n{}== tree\n{}", quote(window.title), view_text(tree),
                   tree_text(tree));
}

}  // namespace deskhand::test
