#include "platform/windows/accessibility/winforms.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "model/trait.hpp"
#include "platform/windows/accessibility/win32/controls.hpp"

namespace deskhand::win {
namespace {

bool is_header(const RawNode& raw) {
  return raw.node.role == Role::Header || raw.node.role == Role::HeaderItem;
}

/// An empty cell has one of these words as its value, in the program's language.
std::string text_of_grid_cell(const Node& cell) {
  std::string value = cell.value.value_or("");
  for (const std::string_view word : {"(null)", "(NULL)", "(nulo)", "(なし)"}) {
    if (value == word) return {};
  }
  return value;
}

/// A cell's name is only its column and its position, as in "Age Row 2, Not sorted.".
void shape_grid_cell(RawNode& cell, std::int32_t column) {
  Node& node = cell.node;
  std::string text = text_of_grid_cell(node);
  node.column = column;
  node.name.clear();
  for (const RawNode& editor : cell.children) {
    if (editor.node.value) text = *editor.node.value;
  }
  cell.children.clear();
  if (Roles{Role::Button, Role::Hyperlink, Role::CheckBox, Role::Image}.has(node.role)) {
    if (node.role != Role::CheckBox && node.role != Role::Image) node.name = text;
    node.value.reset();
    node.actions.set(Action::Fill, false);
    node.traits.set(Trait::CommitsOnFocusLoss, node.role == Role::CheckBox);
    return;
  }
  // The default action starts an edit, which takes a double click.
  node.actions.set(Action::Invoke, false);
  make_text_cell(cell, text);
}

void shape_header_row(RawNode& row, bool has_row_headers) {
  row.node = {.native_id = row.node.native_id, .role = Role::Header, .bounds = row.node.bounds};
  if (has_row_headers) row.children.erase(row.children.begin());
  std::int32_t column = 0;
  for (RawNode& header : row.children) {
    header.node.role = Role::HeaderItem;
    header.node.column = column++;
    header.node.value.reset();
  }
}

/// A row's name is only its position, so the row takes its name from its header or its first text.
void shape_grid_row(RawNode& row) {
  row.node.role = Role::DataItem;
  row.node.name.clear();
  row.node.value.reset();
  row.node.actions.set(Action::Fill, false);
  if (is_header(row.children.front())) {
    row.node.name = row.children.front().node.value.value_or("");
    row.children.erase(row.children.begin());
  }
  std::int32_t column = 0;
  for (RawNode& cell : row.children) shape_grid_cell(cell, column++);
  aim_at_text_cell(row);
}

void shape_data_grid_view(RawNode& grid) {
  const auto is_row = [](const RawNode& raw) {
    return raw.node.role == Role::Custom && raw.handle == nullptr && !raw.children.empty();
  };
  const auto first = std::ranges::find_if(grid.children, is_row);
  if (first == grid.children.end()) return;
  const bool has_header_row = std::ranges::all_of(first->children, is_header);
  const bool has_row_headers =
      grid.node.column_count > 0
          ? std::ssize(first->children) > grid.node.column_count
          : std::ranges::any_of(first + 1, grid.children.end(), [&](const RawNode& row) {
              return is_row(row) && is_header(row.children.front());
            });
  if (has_header_row) shape_header_row(*first, has_row_headers);
  // The editor of the current cell is a child window of the grid too. The cell shows its text.
  std::erase_if(grid.children, [](const RawNode& inner) { return inner.handle != nullptr; });
  // The current cell claims the focus even while another control has it.
  HWND focus = focus_in_thread_of(grid.handle);
  const bool has_the_focus = focus == grid.handle || IsChild(grid.handle, focus) != FALSE;
  for (RawNode& row : grid.children) {
    if (!is_row(row)) continue;
    shape_grid_row(row);
    for (RawNode& cell : row.children)
      cell.node.states.set(State::Focused, has_the_focus && cell.node.states.has(State::Focused));
  }
}

/// A NumericUpDown or DomainUpDown holds an edit control, which takes its place.
void shape_up_down(RawNode& outer) {
  const auto edit = std::ranges::find_if(outer.children, [](const RawNode& inner) {
    return inner.node.role == Role::Edit ||
           lower_case(class_of(inner.handle)).find(".edit.") != std::string::npos;
  });
  if (edit == outer.children.end()) return;
  RawNode field = std::move(*edit);
  field.node.name = outer.node.name;
  field.node.id = outer.node.id;
  const std::string text = field.node.value.value_or("");
  const bool is_number = text.find_first_not_of("0123456789+-., \xC2\xA0") == std::string::npos;
  field.node.role = is_number ? Role::Spinner : Role::Edit;
  outer = std::move(field);
}

/// A panel takes the name of the label before it, whatever that label is for.
void drop_labels_of_panels(RawNode& raw, std::string& last_label) {
  for (RawNode& inner : raw.children) {
    Node& node = inner.node;
    if (node.role == Role::Pane && node.name == last_label) node.name.clear();
    if (node.role == Role::Text && inner.handle != nullptr) last_label = node.name;
    drop_labels_of_panels(inner, last_label);
  }
}

HWND focused_editor_of(HWND grid) {
  HWND focus = focus_in_thread_of(grid);
  return IsChild(grid, focus) != FALSE ? focus : nullptr;
}

/// A combo box column stores a key and shows a text, so the text cannot be set as the cell's value.
HRESULT choose_in_editor(const Control& combo_box, const std::string& text) {
  const int option =
      combo_box.ask(CB_FINDSTRINGEXACT, static_cast<WPARAM>(-1), as_parameter(wide(text).c_str()));
  if (option < 0) return E_NOTIMPL;
  combo_box.send(CB_SETCURSEL, static_cast<WPARAM>(option));
  const Control parent{GetAncestor(combo_box.handle, GA_PARENT), combo_box.deadline};
  for (const int code : {CBN_SELENDOK, CBN_SELCHANGE})
    parent.send(WM_COMMAND, MAKEWPARAM(0, code), as_parameter(combo_box.handle));
  combo_box.send(CB_SHOWDROPDOWN, FALSE);
  return S_OK;
}

}  // namespace

void mark_bound_controls(RawNode& raw) {
  if (is_winforms(raw.handle) &&
      (field_roles.has(raw.node.role) || raw.node.role == Role::CheckBox))
    raw.node.traits.set(Trait::CommitsOnFocusLoss, !raw.node.states.has(State::ReadOnly));
  for (RawNode& inner : raw.children) mark_bound_controls(inner);
}

void fix_winforms_subtree(RawNode& raw) {
  Node& node = raw.node;
  if ((node.role == Role::DataGrid || node.role == Role::Table) && raw.handle != nullptr)
    shape_data_grid_view(raw);
  if (node.role == Role::Slider) raw.children.clear();
  // The value of an item of a CheckedListBox repeats its state.
  if (node.role == Role::CheckBox && !raw.grid_item) node.value.reset();
  // A LinkLabel whose whole text is a link has that text twice.
  if (node.role == Role::Text && raw.children.size() == 1 &&
      raw.children[0].node.name == node.name) {
    node.role = Role::Pane;
    node.name.clear();
  }
  std::erase_if(raw.children, [](const RawNode& inner) { return inner.node.role == Role::Thumb; });
  if (std::string label; raw.handle != nullptr && !has_style(raw.handle, WS_CHILD))
    drop_labels_of_panels(raw, label);
  if (node.role == Role::Spinner) shape_up_down(raw);
}

HRESULT fill_data_grid_cell(HWND grid, const CellCalls& cell, const std::string& text) {
  if (!has_focus(grid) && focused_editor_of(grid) == nullptr) return cell.set_value();
  if (const HRESULT result = cell.make_current(); FAILED(result)) return result;
  if (focused_editor_of(grid) == nullptr) {
    if (const HRESULT result = cell.begin_edit(); FAILED(result)) return result;
  }
  const Control editor{focused_editor_of(grid), Deadline(unresponsive_after * 3)};
  if (editor.handle == nullptr) return E_NOTIMPL;
  const ControlKind kind = control_kind(editor);
  if (kind == ControlKind::ComboBox) return choose_in_editor(editor, text);
  if (kind != ControlKind::Edit) return cell.set_value();
  editor.send(EM_SETSEL, 0, -1);
  editor.send(EM_REPLACESEL, TRUE, as_parameter(wide(text).c_str()));
  return S_OK;
}

}  // namespace deskhand::win
