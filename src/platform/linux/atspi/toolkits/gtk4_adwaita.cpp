// The quirks of libadwaita's dialogs and rows. They were measured on libadwaita 1.7. A program does
// not say that it uses libadwaita, so each workaround recognises its widget by the widget's shape.

#include <algorithm>
#include <iterator>

#include "model/trait.hpp"
#include "platform/linux/atspi/read/details.hpp"
#include "platform/linux/atspi/toolkits/gtk4.hpp"

namespace deskhand::atspi::gtk4 {
namespace {

/// An `AdwDialog` is a widget of its window, and blocks the window without having the MODAL state.
/// It covers the window's whole content, which a toast with the same role does not.
bool is_dialog_over_window(const RawNode& raw, const RawNode& window) {
  if (!raw.kept || raw.parent == nullptr || raw.is_popover ||
      !is_one_of(raw.atspi_role, AtspiRole::Dialog, AtspiRole::Alert))
    return false;
  constexpr int max_frame_width = 32;
  const Rect own = raw.extents.value_or(Rect{});
  const Rect whole = window.extents.value_or(Rect{});
  return !own.empty() && own.width + max_frame_width >= whole.width &&
         own.height + max_frame_width >= whole.height;
}

void make_dialogs_modal(std::deque<RawNode>& raw_nodes) {
  for (RawNode& raw : raw_nodes) {
    if (!is_dialog_over_window(raw, raw_nodes.front())) continue;
    raw.atspi_states.set(AtspiState::Modal);
    raw.traits.set(Trait::FadesOut);
    for (RawNode* earlier : raw.parent->children) {
      if (earlier == &raw) break;
      earlier->traits.set(Trait::Covered);
    }
  }
}

void leave_out(RawNode& raw) {
  raw.kept = false;
  raw.visibility = Visibility::Hidden;
}

bool is_in_list_box(const RawNode& raw) {
  return raw.kept && raw.parent != nullptr && raw.parent->atspi_role == AtspiRole::List;
}

/// Returns the first object inside `raw` that passes the test and is in no popover, or null.
template <typename Test>
RawNode* find_part(const RawNode& raw, Test test) {
  for (RawNode* child : raw.children) {
    if (!child->kept || child->is_popover) continue;
    if (RawNode* part = test(*child) ? child : find_part(*child, test)) return part;
  }
  return nullptr;
}

/// An `AdwSwitchRow` is a switch that holds a switch of the same name. The row has the focus and
/// the texts, and only the inner switch has an action. The row's node therefore acts through that
/// switch.
void merge_switch_rows(std::deque<RawNode>& raw_nodes) {
  for (RawNode& row : raw_nodes) {
    if (!is_one_of(row.atspi_role, AtspiRole::Switch, AtspiRole::CheckBox) || !is_in_list_box(row))
      continue;
    RawNode* inner = find_part(row, [&](const RawNode& part) {
      return part.atspi_role == row.atspi_role && part.name == row.name;
    });
    if (inner == nullptr) continue;
    row.alias = row.object.key();
    row.object = inner->object;
    row.first_action = inner->first_action;
    if (inner->atspi_states.has(AtspiState::Focused)) row.atspi_states.set(AtspiState::Focused);
    leave_out(*inner);
  }
}

/// An `AdwComboRow` has no action and no button. It shows its choice as a list of one row, which is
/// not the list of its options, or else as its subtitle.
void read_combo_rows(std::deque<RawNode>& raw_nodes) {
  for (RawNode& row : raw_nodes) {
    if (row.atspi_role != AtspiRole::ComboBox || !is_in_list_box(row)) continue;
    row.traits.set(Trait::OpensOnlyByPointer);
    RawNode* choice =
        find_part(row, [](const RawNode& part) { return part.atspi_role == AtspiRole::List; });
    const std::vector<const RawNode*> labels = labels_in(choice == nullptr ? row : *choice);
    const bool has_choice = labels.size() > (choice == nullptr ? 1U : 0U);
    row.content = has_choice ? labels.back()->name : "";
    if (choice != nullptr) leave_out(*choice);
  }
}

/// An `AdwEntryRow`, or an `AdwActionRow` that activates a widget, gives its title to the control
/// inside it. A person sees one control there, and not a row and a control of the same name.
void dissolve_rows_around_controls(std::deque<RawNode>& raw_nodes) {
  for (RawNode& row : raw_nodes) {
    if (row.atspi_role != AtspiRole::ListItem || !is_in_list_box(row) ||
        row.atspi_states.has_any({AtspiState::Selectable, AtspiState::Expandable}))
      continue;
    const std::vector<const RawNode*> labels = labels_in(row);
    const std::string title = labels.empty() ? "" : labels.front()->name;
    RawNode* control = find_part(row, [&](const RawNode& part) {
      const bool is_control = is_text_field(part) || is_pressable(part.atspi_role);
      return is_control && part.name == title && labels_in(part).empty();
    });
    if (control == nullptr || title.empty()) continue;
    if (row.atspi_states.has(AtspiState::Focused) && !is_text_field(*control))
      control->atspi_states.set(AtspiState::Focused);
    row.atspi_role = AtspiRole::Filler;
    row.name.clear();
    const auto is_title = [&](const RawNode& part) {
      return part.atspi_role == AtspiRole::Label && part.name == title;
    };
    while (RawNode* label = find_part(row, is_title)) leave_out(*label);
  }
}

/// An `AdwExpanderRow` is a row without a name, and its header is another row inside it. A click on
/// the header expands the row.
void read_expander_rows(std::deque<RawNode>& raw_nodes) {
  constexpr int levels_below_row = 3;
  for (RawNode& header : raw_nodes) {
    if (header.atspi_role != AtspiRole::ListItem || !header.kept ||
        !header.atspi_states.has(AtspiState::Expandable) ||
        !header.has_ancestor(AtspiRole::ListItem, levels_below_row))
      continue;
    RawNode* row = header.parent;
    while (row->atspi_role != AtspiRole::ListItem) row = row->parent;
    if (!row->name.empty()) continue;
    row->atspi_role = AtspiRole::Filler;
    header.traits.set(Trait::OpensOnlyByPointer);
  }
}

/// A tab of an `AdwViewSwitcher` is a button, and only its action selects it.
bool is_pressable_or_tab(const RawNode& raw) {
  return is_pressable(raw.atspi_role) || raw.atspi_role == AtspiRole::PageTab;
}

/// Returns the row of `list` at the point, which the hit test finds although the row is no child.
Object row_at(CallBatch& batch, const RawNode& list, Point point) {
  const Rect own = list.extents.value_or(Rect{});
  const Rect outer = list.parent->extents.value_or(own);
  // The hit test subtracts the list's position in its parent twice (4.18).
  for (const Point asked : {Point{point.x + own.x - outer.x, point.y + own.y - outer.y}, point}) {
    const std::vector<Object> lineage =
        batch.lineages({batch.object_at(list.object, asked)}).front();
    const auto self = std::ranges::find(lineage, list.object);
    if (self != lineage.end() && self != lineage.begin() &&
        std::ranges::find(list.children, *(self - 1), &RawNode::object) == list.children.end())
      return *(self - 1);
  }
  return {};
}

/// An `AdwSpinRow` has the role "presentation", so its list leaves it out with all that it holds.
/// Only a gap between the other rows shows that it is there.
std::vector<Object> find_rows_in_gaps(CallBatch& batch, const RawNode& list) {
  constexpr int min_row_height = 30;
  if (list.atspi_role != AtspiRole::List || !list.extents || batch.quirks.recycles_rows(list) ||
      std::ssize(list.children) != list.child_count)
    return {};
  const Rect area = *list.extents;
  std::vector<Rect> rows;
  for (const RawNode* row : list.children) {
    if (!row->extents && row->visibility == Visibility::ScrolledAway) return {};
    if (row->extents && !row->extents->empty() && !row->is_popover) rows.push_back(*row->extents);
  }
  std::ranges::sort(rows, {}, &Rect::y);
  rows.push_back({area.x, static_cast<int>(area.bottom()), area.width, 0});
  std::vector<Object> found;
  std::int64_t top = area.y;
  for (const Rect& next : rows) {
    while (next.y - top >= min_row_height) {
      const Object row =
          row_at(batch, list, {area.centre().x, static_cast<int>(top) + (min_row_height / 2)});
      std::optional<Rect> extents;
      batch.call(row, component, "GetExtents", into(extents), "u", batch.program.coordinates());
      batch.wait();
      if (!extents || extents->bottom() <= top + (min_row_height / 2)) break;
      found.push_back(row);
      top = extents->bottom();
    }
    top = std::max(top, next.bottom());
  }
  return found;
}

}  // namespace

void add_adwaita_quirks(Quirks& quirks, Version version) {
  // These shapes came with libadwaita 1.4, which needs GTK 4.12.
  if (version < Version{4, 12}) return;
  quirks.walk_fixes.insert(quirks.walk_fixes.end(),
                           {make_dialogs_modal, merge_switch_rows, read_combo_rows,
                            dissolve_rows_around_controls, read_expander_rows});
  quirks.needs_action_name = is_pressable_or_tab;
  quirks.find_unlisted_children = find_rows_in_gaps;
}

}  // namespace deskhand::atspi::gtk4
