// The quirks of the names that GTK 4 gives to widgets. gtk4.cpp explains the versions.

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "model/trait.hpp"
#include "platform/linux/atspi/read/details.hpp"
#include "platform/linux/atspi/toolkits/gtk4.hpp"

namespace deskhand::atspi::gtk4 {
namespace {

/// A widget without a name is named after its class.
bool is_named_after_class(const RawNode& raw) {
  if (raw.parent == nullptr) return false;
  const std::string& name = raw.name;
  if (raw.atspi_role == AtspiRole::Label) return name == "GtkLabel";
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto fits_identifier = [&](char c) {
    return is_upper(c) || is_lower(c) || (c >= '0' && c <= '9') || c == '_' || c == '+';
  };
  // A real name of this form, such as "PowerPoint", is found again in the widget's label.
  return std::ranges::all_of(name, fits_identifier) && std::ranges::any_of(name, is_lower) &&
         std::ranges::count_if(name, is_upper) >= 2 && is_upper(name.front());
}

/// A page of a stack is named after its title with the underscore of the access key left in, and a
/// page of a notebook is named "Tab" (4.8). A page is the only group that has no extents.
void fix_page_name(const RawNode& raw, Node& node) {
  if (node.role != Role::Group || raw.extents) return;
  std::erase(node.name, '_');
  if (raw.name == "Tab") node.traits.set(Trait::FillerName);
}

/// Every tab is named "Tab", and the label inside it has the real name.
void ignore_tab_name(const RawNode& raw, Node& node) {
  if (node.role == Role::TabItem && !labels_in(raw).empty()) node.traits.set(Trait::FillerName);
}

/// Every list of tabs is named "Tab list".
void ignore_tab_list_name(const RawNode& /*raw*/, Node& node) {
  if (node.role == Role::Tab) node.traits.set(Trait::FillerName);
}

/// An item of a menu has no name. Its label is no child and has no name either, but the item's
/// relation leads to the label, and the label gives its text (4.18).
void fetch_menu_item_label(CallBatch& batch, RawNode& raw) {
  if (!raw.name.empty() || !is_one_of(raw.atspi_role, AtspiRole::MenuItem, AtspiRole::CheckMenuItem,
                                      AtspiRole::RadioMenuItem))
    return;
  batch.call(raw.object, accessible, "GetRelationSet", [&batch, &raw](Reply& reply) {
    const std::vector<Object> labels = read_related(reply, Relation::LabelledBy);
    if (labels.empty()) return;
    batch.get(labels.front(), text, "CharacterCount",
              [&batch, &raw, label = labels.front()](Reply& length) {
                batch.call(label, text, "GetText", into(raw.label), "ii", 0, length.integer());
              });
  });
}

/// The attribute holds the shortcut and then the access key, as in "Ctrl+N Alt+n". Only the access
/// key ends in a small letter.
std::string read_shortcut_attribute(Reply& attributes) {
  const std::string all = read_attribute(attributes, "keyshortcuts").value_or("");
  std::string first(split(all, ' ').front());
  const bool is_access_key =
      first == all && first.starts_with("Alt+") && first.substr(4) == lower_case(first.substr(4));
  return is_access_key ? "" : first;
}

/// A button's name is made of all the text inside it. For an expander that includes its content,
/// and for a menu button its open popover (4.18). The button's first label is its real name.
void ignore_name_with_content(const RawNode& raw, Node& node) {
  if (node.role != Role::Button) return;
  const RawNode* popover = popover_in(*raw.parent);
  const bool has_popover = popover != nullptr && popover->parent == raw.parent &&
                           raw.parent->atspi_role == AtspiRole::PushButton;
  if (!has_popover && !raw.atspi_states.has(AtspiState::Expandable)) return;
  std::vector<const RawNode*> labels = labels_in(raw);
  if (labels.empty() && has_popover) labels = labels_in(*popover);
  if (!labels.empty() && (raw.name + " ").starts_with(labels.front()->name + " "))
    node.traits.set(Trait::FillerName);
}

/// The tab of a stack and its page are named with the underscore of the access key left in. The
/// tab's label shows that the underscore is no part of the text (4.18).
void remove_access_keys_of_tabs(std::deque<RawNode>& raw_nodes) {
  std::map<std::string, std::string> shown_names;
  for (const RawNode& raw : raw_nodes) {
    const std::size_t mark = raw.name.find('_');
    if (raw.atspi_role != AtspiRole::PageTab || mark == std::string::npos) continue;
    const std::string shown = std::string(raw.name).erase(mark, 1);
    const std::vector<const RawNode*> labels = labels_in(raw);
    if (!labels.empty() && labels.front()->name == shown) shown_names[raw.name] = shown;
  }
  for (RawNode& raw : raw_nodes) {
    const auto shown = shown_names.find(raw.name);
    if (shown != shown_names.end() &&
        is_one_of(raw.atspi_role, AtspiRole::PageTab, AtspiRole::Panel))
      raw.name = shown->second;
  }
}

/// A tab holds the label that it is named after, and a view would show that text twice.
void ignore_name_of_tab_with_label(const RawNode& raw, Node& node) {
  if (node.role != Role::TabItem) return;
  const std::vector<const RawNode*> labels = labels_in(raw);
  if (!labels.empty() && labels.front()->name == raw.name) node.traits.set(Trait::FillerName);
}

/// A drop-down is labelled by its choice, before or after any label of its own (4.18).
void remove_choice_from_name(const RawNode& raw, Node& node) {
  if (node.role != Role::ComboBox || raw.content || !node.value) return;
  const std::string& choice = *node.value;
  if (node.label == choice) node.label.clear();
  if (node.name == choice) {
    node.name.clear();
  } else if (node.name.starts_with(choice + " ")) {
    node.name.erase(0, choice.size() + 1);
  } else if (node.name.ends_with(" " + choice)) {
    node.name.resize(node.name.size() - choice.size() - 1);
  }
}

/// A drawing area has no role of its own, and only the name of its class tells what it is.
void recognise_canvas(const RawNode& raw, Node& node) {
  if (node.role == Role::Pane && (raw.name == "GtkDrawingArea" || raw.name == "GtkGLArea"))
    node.role = Role::Custom;
}

}  // namespace

void add_name_quirks(Quirks& quirks, Version version) {
  quirks.node_fixes.push_back(fix_page_name);
  // Commit 775e8dc43d removed this name.
  if (version < Version{4, 12}) quirks.node_fixes.push_back(ignore_tab_list_name);
  if (version < Version{4, 10}) {
    // Commit ffe333a21f ended the class names.
    quirks.has_placeholder_name = is_named_after_class;
    quirks.node_fixes.push_back(recognise_canvas);
    // Commit d906b456a8 named each tab after its label.
    quirks.node_fixes.push_back(ignore_tab_name);
    return;
  }
  quirks.fetch_own_details.push_back(fetch_menu_item_label);
  quirks.shortcut_in_attributes = read_shortcut_attribute;
  quirks.walk_fixes.push_back(remove_access_keys_of_tabs);
  quirks.node_fixes.push_back(ignore_name_with_content);
  quirks.node_fixes.push_back(ignore_name_of_tab_with_label);
  quirks.node_fixes.push_back(remove_choice_from_name);
}

}  // namespace deskhand::atspi::gtk4
