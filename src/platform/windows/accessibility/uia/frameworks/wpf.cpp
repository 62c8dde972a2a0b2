// WPF's provider. It shows the parts of each control's template as controls of their own.
#include <algorithm>

#include "base/text.hpp"
#include "model/trait.hpp"
#include "platform/windows/accessibility/uia/frameworks/fixes.hpp"

namespace deskhand::win {
namespace {

/// Removes the child that has this id, and returns it.
std::optional<RawNode> take_part(RawNode& raw, std::string_view id) {
  const auto found =
      std::ranges::find_if(raw.children, [&](const RawNode& part) { return part.node.id == id; });
  if (found == raw.children.end()) return std::nullopt;
  std::optional<RawNode> part = std::move(*found);
  raw.children.erase(found);
  if (part->node.states.has(State::Focused)) raw.node.states.set(State::Focused);
  return part;
}

bool holds_control(const RawNode& raw) {
  return std::ranges::any_of(raw.children, [](const RawNode& inner) {
    return is_control(inner.node) || holds_control(inner);
  });
}

void collect_texts(const RawNode& raw, std::vector<std::string>& texts) {
  for (const RawNode& inner : raw.children) {
    if (inner.node.role == Role::Text && !inner.node.name.empty()) {
      texts.push_back(inner.node.name);
    } else {
      collect_texts(inner, texts);
    }
  }
}

/// A control's caption is also a text inside the control, which keeps the access key's underscore.
void drop_repeated_caption(RawNode& raw) {
  std::erase_if(raw.children, [&](const RawNode& inner) {
    std::string text = inner.node.name;
    if (const std::size_t mark = text.find('_'); text != raw.node.name && mark != std::string::npos)
      text.erase(mark, 1);
    return inner.node.role == Role::Text && inner.children.empty() && text == raw.node.name;
  });
}

/// The cell's own name is no use, because an empty cell is named after its row's class.
void shape_data_grid_cell(RawNode& cell) {
  Node& node = cell.node;
  const bool is_editable = node.actions.has(Action::Fill);
  // Invoke starts an edit. For the row that adds an item, nothing else can do that.
  if (node.value) node.actions.set(Action::Invoke, false);
  const std::string stored = node.value.value_or("");
  node.name.clear();
  const bool is_check_box =
      cell.children.size() == 1 && cell.children[0].node.role == Role::CheckBox;
  if (is_check_box && (stored == "True" || stored == "False")) {
    // Toggling the check box itself would bypass the grid's edit, and never reach the item.
    const States states = cell.children[0].node.states;
    node.role = Role::CheckBox;
    node.states.set(State::Checked, stored == "True");
    node.states.set(State::Focused, node.states.has(State::Focused) || states.has(State::Focused));
    node.states.set(State::Disabled, !is_editable);
    cell.children.clear();
  } else if (holds_control(cell) && (node.value || !is_check_box)) {
    node.role = Role::Pane;
    node.actions = {};
    if (cell.children[0].node.role == Role::Edit) {
      node.value = cell.children[0].node.value;
    } else {
      node.value.reset();
    }
  } else {
    std::vector<std::string> texts;
    collect_texts(cell, texts);
    make_text_cell(cell, texts.empty() ? stored : join(texts, " "));
  }
}

void shape_expander(RawNode& expander) {
  std::optional<RawNode> header = take_part(expander, "HeaderSite");
  if (!header) return;
  expander.pointer_area = header->pointer_area ? header->pointer_area : header->node.bounds;
  std::vector<std::string> texts;
  collect_texts(*header, texts);
  if (expander.node.name.empty()) expander.node.name = join(texts, " ");
  std::erase_if(header->children, [](const RawNode& inner) { return !is_control(inner.node); });
  expander.children.insert(expander.children.begin(), header->children.begin(),
                           header->children.end());
}

void shape_date_picker(RawNode& picker) {
  picker.node.role = Role::ComboBox;
  picker.node.traits.set(Trait::TakesIsoMoment);
  picker.node.states.set(State::Collapsed, false);
  take_part(picker, "PART_Button");
  if (const std::optional<RawNode> field = take_part(picker, "PART_TextBox"))
    set_value(picker.node, field->node.value.value_or(""));
}

/// The bounds of a tree's row include the rows inside it.
void shape_tree_item(RawNode& item) {
  take_part(item, "Expander");
  const auto text = std::ranges::find(item.children, Role::Text,
                                      [](const RawNode& inner) { return inner.node.role; });
  if (text != item.children.end())
    item.pointer_area = text->pointer_area ? text->pointer_area : text->node.bounds;
}

/// Sorts the nodes from left to right, if all of them have a place.
void sort_by_place(std::vector<RawNode>& nodes) {
  if (std::ranges::all_of(nodes, [](const RawNode& raw) { return raw.node.bounds.has_value(); }))
    std::ranges::stable_sort(nodes, {}, [](const RawNode& raw) { return raw.node.bounds->x; });
}

/// Cells and headers come in the order in which the program declared the columns, and a cell's
/// number counts the hidden columns too. This function numbers the columns as a person sees them.
void order_columns(RawNode& grid) {
  std::vector<std::int32_t> shown;
  for (RawNode& row : grid.children) {
    if (row.node.role == Role::Header) sort_by_place(row.children);
    if (row.node.role == Role::Group) order_columns(row);
    if (row.node.role != Role::DataItem) continue;
    if (shown.empty()) {
      sort_by_place(row.children);
      for (const RawNode& cell : row.children) {
        if (cell.grid_item) shown.push_back(cell.grid_item->column);
      }
    }
    for (RawNode& cell : row.children) {
      if (cell.grid_item) {
        cell.node.column = static_cast<std::int32_t>(
            std::ranges::find(shown, cell.grid_item->column) - shown.begin());
      }
    }
    std::ranges::stable_sort(row.children, {}, [&](const RawNode& cell) {
      return cell.node.column.value_or(cell.node.role == Role::HeaderItem ? -1 : INT32_MAX);
    });
  }
}

}  // namespace

void fix_wpf_node(RawNode& raw, const CachedProperties& properties) {
  Node& node = raw.node;
  const bool is_focusable = properties.is(UIA_IsKeyboardFocusablePropertyId);
  if (raw.class_name == "Menu") node.role = Role::MenuBar;
  // A scroll viewer takes the text of its content as its name.
  if (raw.class_name == "ScrollViewer" && node.id.empty()) node.name.clear();
  if (raw.class_name == "RichTextBox" && is_focusable) {
    node.role = Role::Edit;
    node.actions.set(Action::Fill);
    for (const Trait trait : {Trait::NeedsTyping, Trait::Multiline, Trait::NativeRoleIsDocument,
                              Trait::KeepsTypingFormat})
      node.traits.set(trait);
  }
  if (raw.grid_item && properties.is(UIA_IsValuePatternAvailablePropertyId))
    set_value(node, properties.text(UIA_ValueValuePropertyId));
  // By default, a text box's binding writes to its source when the box loses the focus.
  node.traits.set(Trait::CommitsOnFocusLoss, node.actions.has(Action::Fill) &&
                                                 node.role != Role::Slider &&
                                                 node.role != Role::ComboBox);
  node.traits.set(Trait::InvokingSkipsFocus, node.role == Role::Button && is_focusable);
  // ToggleButtonAutomationPeer and RadioButtonAutomationPeer bypass OnClick, and have no Invoke
  // pattern. The default action that Windows derives from their patterns is no better.
  if (is_checkable_button(node) && !properties.is(UIA_IsInvokePatternAvailablePropertyId)) {
    node.actions.set(Action::Invoke, false);
    node.traits.set(Trait::ToggleSkipsCommand);
  }
}

void fix_wpf_subtree(RawNode& raw) {
  const Role role = raw.node.role;
  if (raw.class_name == "DataGrid") order_columns(raw);
  if (raw.class_name == "DataGridCell") shape_data_grid_cell(raw);
  if (raw.class_name == "DatePicker") shape_date_picker(raw);
  if (raw.class_name == "Expander") shape_expander(raw);
  if (role == Role::ComboBox) take_part(raw, "PART_EditableTextBox");
  if (role == Role::Slider) raw.children.clear();
  // A combo box's popup repeats the box's items, without any way to select them.
  std::erase_if(raw.children, [&](const RawNode& inner) {
    return !collection_roles.has(role) && role != Role::ComboBox && role != Role::Group &&
           inner.class_name == "ListBoxItem" && inner.node.actions.empty();
  });
  if (role == Role::TreeItem) shape_tree_item(raw);
  if (role == Role::DataItem) {
    std::erase_if(raw.children, [](const RawNode& inner) {
      return inner.class_name == "DataGridRowHeader" && inner.node.name.empty();
    });
    aim_at_text_cell(raw);
  }
  if (!row_roles.has(role) && !raw.grid_item) drop_repeated_caption(raw);
}

}  // namespace deskhand::win
