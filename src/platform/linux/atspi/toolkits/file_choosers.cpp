#include "platform/linux/atspi/toolkits/file_choosers.hpp"

#include <algorithm>

#include "model/trait.hpp"
#include "platform/linux/atspi/program.hpp"

namespace deskhand::atspi {
namespace {

bool is_dialog_object(const RawNode& raw) {
  return raw.parent == nullptr && raw.atspi_role == AtspiRole::Dialog;
}

std::ptrdiff_t count_with_role(const RawNode& raw, AtspiRole role) {
  std::ptrdiff_t count = raw.atspi_role == role ? 1 : 0;
  // The rows that the walk makes up for a table have the role of their table.
  if (raw.atspi_role == AtspiRole::Table) return count;
  for (const RawNode* child : raw.children) count += count_with_role(*child, role);
  return count;
}

/// The places, with a tool bar of two buttons that add and remove a bookmark, lie beside the files.
bool has_gtk2_browser(const RawNode& raw) {
  if (raw.atspi_role != AtspiRole::SplitPane || raw.children.size() != 2)
    return std::ranges::any_of(raw.children,
                               [](const RawNode* child) { return has_gtk2_browser(*child); });
  const RawNode& places = *raw.children[0];
  return count_with_role(places, AtspiRole::Table) == 1 &&
         count_with_role(places, AtspiRole::ToolBar) == 1 &&
         count_with_role(places, AtspiRole::PushButton) == 2 &&
         count_with_role(*raw.children[1], AtspiRole::Table) >= 1;
}

/// KDE's file widget has a tool bar with a zoom slider above the files, and two combo boxes below
/// them, for the name and the filter.
bool has_kde_file_widget(const RawNode& raw) {
  const auto has_child = [&](const auto& test) { return std::ranges::any_of(raw.children, test); };
  const auto is_zoom_bar = [](const RawNode* child) {
    return child->atspi_role == AtspiRole::ToolBar &&
           count_with_role(*child, AtspiRole::Slider) == 1;
  };
  if (has_child(is_zoom_bar))
    return count_with_role(raw, AtspiRole::ComboBox) >= 2 &&
           count_with_role(raw, AtspiRole::SplitPane) == 1;
  return has_child([](const RawNode* child) { return has_kde_file_widget(*child); });
}

/// The places lie beside a tree of folders, a combo box for the path, and three buttons.
bool is_kde_folder_dialog(const RawNode& raw) {
  const auto splitter = std::ranges::find(raw.children, AtspiRole::SplitPane, &RawNode::atspi_role);
  if (splitter == raw.children.end() || (*splitter)->children.size() < 2) return false;
  const std::vector<RawNode*>& sides = (*splitter)->children;
  const auto has_child = [](const RawNode* side, AtspiRole role) {
    return std::ranges::count(side->children, role, &RawNode::atspi_role) == 1;
  };
  return sides.front()->atspi_role == AtspiRole::List &&
         count_with_role(raw, AtspiRole::ComboBox) == 1 &&
         std::ranges::any_of(sides, [&](const RawNode* side) {
           return has_child(side, AtspiRole::Tree) && has_child(side, AtspiRole::Panel);
         });
}

}  // namespace

void mark_gtk2_file_chooser(const RawNode& raw, Node& node) {
  if (is_dialog_object(raw) && has_gtk2_browser(raw))
    node.traits.set(Trait::FileChooserWithLocationBar);
}

void fetch_gtk4_chooser_action(CallBatch& batch, RawNode& raw) {
  constexpr int chooser_depth = 3;
  if (raw.depth != chooser_depth || raw.atspi_role != AtspiRole::Panel ||
      !raw.interfaces.has(Interface::Action) || !raw.has_ancestor(AtspiRole::Dialog, chooser_depth))
    return;
  batch.call(
      raw.object, action, "GetName",
      [&raw](Reply& name) {
        // These are the actions of its context menu, such as "item.toggle-show-hidden" (4.18).
        if (name.text().starts_with("item.")) raw.traits.set(Trait::FileChooserWithLocationBar);
      },
      "i", 0);
}

void mark_gtk4_file_chooser(const RawNode& raw, Node& node) {
  if (raw.name == "GtkFileChooserWidget") node.traits.set(Trait::FileChooserWithLocationBar);
}

/// QFileDialog holds these widgets directly: the folder and the file type, the buttons that
/// navigate, the sidebar beside the files, and the name (5.15 to 6.8).
void mark_qt_file_chooser(const RawNode& raw, Node& node) {
  const auto count = [&](AtspiRole role) {
    return std::ranges::count(raw.children, role, &RawNode::atspi_role);
  };
  constexpr int min_buttons = 5;
  if (!is_dialog_object(raw)) return;
  const bool is_qts_own = count(AtspiRole::ComboBox) >= 2 &&
                          count(AtspiRole::PushButton) >= min_buttons &&
                          count(AtspiRole::SplitPane) == 1 && count(AtspiRole::Text) == 1;
  const bool is_kdes = !is_qts_own && (has_kde_file_widget(raw) || is_kde_folder_dialog(raw));
  node.traits.set(Trait::FileChooserWithNameBox, is_kdes);
  if (is_qts_own || is_kdes) node.traits.set(Trait::FileChooserWithNameField);
}

}  // namespace deskhand::atspi
