#include "platform/linux/atspi/toolkits/libreoffice_calc.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/cells.hpp"
#include "model/refusals.hpp"
#include "model/trait.hpp"
#include "platform/linux/atspi/act/actions.hpp"
#include "platform/linux/atspi/native_id.hpp"

namespace deskhand::atspi::libreoffice {
namespace {

struct SheetPart {
  Object object;
  AtspiRole atspi_role = AtspiRole::Invalid;
  AtspiStates atspi_states;
  std::string name;
};

/// The formula bar is recognised by its structure, because its names are translated.
struct FormulaBar {
  /// This is null in 25.2, which leaves the name box and the input line out of the tree.
  Object name_box;
  Object begin_formula;
  Object cancel;
  Object accept;
  Object input_line;
};

class Sheet {
 public:
  Sheet(CallBatch& batch, CellPosition position)
      : batch_(batch),
        position_(std::move(position)),
        lineage_(batch_.lineages({position_.table}).front()) {
    if (lineage_.size() < 2) throw program_refused("no longer shows this sheet");
  }

  void move_cursor(const FormulaBar& bar) {
    if (bar.name_box.is_null() && position_.column >= 0) {
      turn_to_sheet(bar);
      batch_.change(position_.table, selection, "ClearSelection", {});
      batch_.call(
          position_.table, table, "GetAccessibleAt",
          [this](Reply& cell) { batch_.change(cell.object(), component, "GrabFocus", {}); }, "ii",
          position_.row, position_.column);
      batch_.wait();
      return;
    }
    select(bar, position_.column < 0 ? formatted("{0}:{0}", position_.row + 1)
                                     : address_of(position_.row, position_.column));
  }

  /// Selects through the name box.
  void select(const FormulaBar& bar, const std::string& address) {
    if (bar.name_box.is_null())
      throw program_refused("does not expose the name box of its formula bar");
    turn_to_sheet(bar);

    batch_.change(bar.name_box, editable_text, "SetTextContents", {}, "s", address.c_str());
    press(bar.name_box);
  }

  void enter(const FormulaBar& bar, const std::string& content) {
    move_cursor(bar);
    press(bar.begin_formula);
    std::optional<SheetPart> open;
    wait_until([&] { return (open = editor()).has_value(); });
    // The editor is named "Cell B2" in the user's language, which proves that the right cell is
    // open.
    const std::string address = address_of(position_.row, position_.column);
    const std::vector<std::string_view> words =
        split(open ? std::string_view(open->name) : "", ' ');
    const std::vector<SheetPart> paragraphs =
        open ? children_of(open->object) : std::vector<SheetPart>();
    if (paragraphs.empty() || std::ranges::find(words, address) == words.end()) {
      if (state_of(bar.cancel).has(AtspiState::Showing)) press(bar.cancel);
      throw Error(Code::Failed, formatted("Calc did not begin to edit {}", address),
                  "see with `snapshot` whether the sheet is protected");
    }
    batch_.change(paragraphs.front().object, editable_text, "SetTextContents", {}, "s",
                  content.c_str());
    batch_.wait();
  }

  /// The current cell goes on telling its old text if its new formula has an empty result. It gets
  /// a new object when the cursor returns to it.
  void renew_current_cell(const FormulaBar& bar) {
    if (state_of(bar.cancel).has(AtspiState::Showing)) return;
    const std::int32_t neighbour = position_.row == 0 ? 1 : position_.row - 1;
    Sheet(batch_, {position_.table, neighbour, position_.column}).move_cursor(bar);
    move_cursor(bar);
  }

  std::string text_of(const Object& object) {
    std::string content;
    batch_.call(object, text, "GetText", into(content), "ii", 0, -1);
    batch_.wait();
    return content;
  }

  /// Returns the formula of the cell at `address`, which must start with `start`.
  std::string formula_in_bar(const FormulaBar& bar, const std::string& address,
                             const std::string& start) {
    select(bar, address);
    std::string formula;
    const auto is_shown = [&] {
      std::vector<std::string> lines;
      collect_paragraphs(bar.input_line, 0, lines);
      formula = join(lines, "\n");
      return text_of(bar.name_box) == address && formula.find(start) != std::string::npos;
    };
    if (wait_until(is_shown)) return formula;
    throw Error(Code::Failed,
                formatted("Calc's formula bar does not show the formula of {}", address),
                "the sheet may be protected, or the cell may have a name");
  }

  /// Returns the text of the name box, if the formula bar shows the current cell as empty.
  std::optional<std::string> name_box_beside_empty_line() {
    const std::optional<FormulaBar> bar = find_formula_bar();
    if (!bar || bar->name_box.is_null()) return std::nullopt;
    std::vector<std::string> lines;
    collect_paragraphs(bar->input_line, 0, lines);
    if (lines.size() != 1 || !lines.front().empty() ||
        !state_of(bar->name_box).has(AtspiState::Sensitive) ||
        state_of(bar->cancel).has(AtspiState::Showing))
      return std::nullopt;
    return text_of(bar->name_box);
  }

  FormulaBar formula_bar() {
    if (std::optional<FormulaBar> bar = find_formula_bar()) return *std::move(bar);
    throw Error(Code::NotInvokable, "this needs Calc's formula bar, which is hidden",
                "show the bar with `menu \"View > Formula Bar\"`, or `click` the cell with "
                "--headed and `type`");
  }

  std::optional<FormulaBar> find_formula_bar() {
    // The bar is a child of an ancestor of the sheet. No other tool bar has five buttons between
    // two panels.
    for (std::size_t level = 2; level + 2 < lineage_.size(); ++level) {
      for (const SheetPart& bar : children_of(lineage_[level])) {
        if (bar.atspi_role != AtspiRole::ToolBar || !bar.atspi_states.has(AtspiState::Showing))
          continue;
        std::vector<SheetPart> parts = children_of(bar.object);
        const Object field = parts.empty() ? Object{} : field_in(parts.front(), 0);
        const Object input_line = parts.empty() ? Object{} : parts.back().object;
        const bool is_between_panels = !parts.empty() &&
                                       parts.front().atspi_role == AtspiRole::Panel &&
                                       parts.back().atspi_role == AtspiRole::Panel;
        std::erase_if(
            parts, [](const SheetPart& part) { return part.atspi_role != AtspiRole::PushButton; });
        if (field.is_null() ? is_between_panels && parts.size() == 5 : parts.size() >= 3)
          return FormulaBar{field, parts.end()[-3].object, parts.end()[-2].object,
                            parts.back().object, input_line};
      }
    }
    return std::nullopt;
  }

 private:
  /// The formula bar acts only on the sheet that has the focus.
  void turn_to_sheet(const FormulaBar& bar) {
    if (state_of(bar.cancel).has(AtspiState::Showing))
      throw Error(Code::Blocked, "a cell of this sheet is being edited",
                  "press Accept or Cancel in the formula bar first");
    batch_.change(position_.table, component, "GrabFocus", {});
    const Object& part = bar.name_box.is_null() ? bar.begin_formula : bar.name_box;
    if (!wait_until([&] { return state_of(part).has(AtspiState::Sensitive); }))
      throw Error(Code::Blocked, "Calc did not turn to this sheet",
                  "bring it forward with `windows focus`");
  }

  AtspiStates state_of(const Object& object) {
    AtspiStates atspi_states;
    batch_.call(object, accessible, "GetState", into(atspi_states));
    batch_.wait();
    return atspi_states;
  }

  template <typename Test>
  bool wait_until(Test test) {
    const Deadline limit = batch_.deadline.within(unresponsive_after);
    while (!test()) {
      if (limit.passed()) return false;
      limit.sleep(Duration{10});
    }
    return true;
  }

  std::vector<SheetPart> children_of(const Object& parent) {
    std::vector<SheetPart> parts;
    batch_.call(parent, accessible, "GetChildren", [&](Reply& reply) {
      for (Object& child : reply.objects()) parts.push_back({std::move(child)});
    });
    batch_.wait();
    for (SheetPart& part : parts) {
      batch_.call(part.object, accessible, "GetRole", into(part.atspi_role));
      batch_.call(part.object, accessible, "GetState", into(part.atspi_states));
      batch_.get(part.object, accessible, "Name", into(part.name));
    }
    batch_.wait();
    return parts;
  }

  void collect_paragraphs(const Object& parent, int depth, std::vector<std::string>& lines) {
    constexpr int max_depth = 16;
    for (const SheetPart& part : children_of(parent)) {
      if (part.atspi_role == AtspiRole::Paragraph) {
        lines.push_back(text_of(part.object));
      } else if (depth < max_depth) {
        collect_paragraphs(part.object, depth + 1, lines);
      }
    }
  }

  Object field_in(const SheetPart& part, int depth) {
    constexpr int max_depth = 12;
    if (part.atspi_role == AtspiRole::Text) return part.object;
    if (depth == max_depth || !is_one_of(part.atspi_role, AtspiRole::Panel, AtspiRole::Filler))
      return {};
    for (const SheetPart& inner : children_of(part.object)) {
      if (Object field = field_in(inner, depth + 1); !field.is_null()) return field;
    }
    return {};
  }

  /// Returns the cell editor, which is a sibling of the table while a cell is being edited. Shapes
  /// are siblings too, but they have other roles.
  std::optional<SheetPart> editor() {
    const std::vector<SheetPart> parts = children_of(lineage_[1]);
    const bool is_open = parts.size() > 1 && parts.back().atspi_role == AtspiRole::Panel &&
                         parts.back().atspi_states.has(AtspiState::Editable) &&
                         parts.back().atspi_states.has(AtspiState::MultiLine);
    return is_open ? std::optional(parts.back()) : std::nullopt;
  }

  /// The ATK bridge replies before it acts, so only a later reply proves that it has acted.
  void press(const Object& control) {
    batch_.change(control, action, "DoAction", {}, "i", 0);
    batch_.wait();
    batch_.call(control, accessible, "GetRole", {});
    batch_.wait();
  }

  CallBatch& batch_;
  CellPosition position_;
  /// This holds the table and then its ancestors.
  std::vector<Object> lineage_;
};

bool is_sheet_cell(const RawNode& raw) {
  return raw.column && raw.parent->table_row && raw.parent->parent->traits.has(Trait::Sheet);
}

/// A formula's attribute has a backslash before each separator, and is cut off at the first colon
/// or semicolon. Returns the formula as far as it goes, and whether it is whole.
std::pair<std::string, bool> formula_in_attribute(std::string_view written) {
  std::string formula = "=";
  for (std::size_t at = 0; at < written.size(); ++at) {
    if (written[at] == '\\') ++at;
    if (at == written.size()) return {formula, false};
    formula += written[at];
  }
  return {formula, true};
}

/// The cell is asked for again, because ATK drops a cell's object 15 seconds after giving it out.
void set_number(CallBatch& batch, const CellPosition& position, double number) {
  Object cell;
  batch.call(
      position.table, table, "GetAccessibleAt", [&](Reply& reply) { cell = reply.object(); }, "ii",
      position.row, position.column);
  batch.wait();
  if (cell.is_null()) throw program_refused("no longer shows this sheet");
  batch.change(cell, properties, "Set", {}, "ssv", value, "CurrentValue", "d", number);
  batch.wait();
}

}  // namespace

std::optional<CellRange> find_cursor(CallBatch& batch, const Object& table_object) {
  Sheet sheet(batch, {table_object});
  const std::optional<FormulaBar> bar = sheet.find_formula_bar();
  return bar ? parse_cell(sheet.text_of(bar->name_box)) : std::nullopt;
}

void drop_stale_text(CallBatch& batch, std::deque<RawNode>& raw_nodes) {
  std::vector<RawNode*> cells;
  for (RawNode& raw : raw_nodes) {
    if (is_sheet_cell(raw) && !raw.content.value_or("").empty()) cells.push_back(&raw);
  }
  if (cells.empty()) return;
  const std::optional<std::string> selected =
      Sheet(batch, {cells.front()->parent->parent->object}).name_box_beside_empty_line();
  if (!selected) return;
  // The name box may also show a range or a name. Only the focus then tells the current cell.
  const bool is_address = parse_cell(*selected).has_value();
  for (RawNode* cell : cells) {
    if (is_address && cell->name != selected) continue;
    batch.call(cell->object, accessible, "GetState", [&batch, is_address, cell](Reply& reply) {
      const AtspiStates atspi_states = read_states(reply);
      // The formula bar is empty too for a protected cell that hides its formula.
      if (!atspi_states.has(AtspiState::Editable) ||
          (!is_address && !atspi_states.has(AtspiState::Focused)))
        return;
      // The number is never out of date, and the formula bar may not show a new number yet.
      batch.get(cell->object, value, "CurrentValue", [cell](Reply& number) {
        if (!number.failed() && number.real() == 0) cell->content = "";
      });
    });
  }
  batch.wait();
}

void read_formulas(CallBatch& batch, std::deque<RawNode>& raw_nodes, bool keeps_focus) {
  std::vector<RawNode*> cut_off;
  for (RawNode& cell : raw_nodes) {
    if (!is_sheet_cell(cell)) continue;
    batch.call(cell.object, accessible, "GetAttributes", [&](Reply& reply) {
      const std::string written = read_attribute(reply, "Formula").value_or("");
      if (written.empty()) return;
      const auto [formula, is_whole] = formula_in_attribute(written);
      cell.content = formula;
      if (!is_whole) cut_off.push_back(&cell);
    });
  }
  batch.wait();
  if (cut_off.empty()) return;
  if (keeps_focus) {
    throw Error(Code::PolicyDenied,
                formatted("Calc tells the whole formula in {} only if its cursor moves there, "
                          "which read-only and headless modes forbid",
                          cut_off.front()->name),
                "read the formula in the saved file");
  }

  Sheet sheet(batch, {cut_off.front()->parent->parent->object});
  const FormulaBar bar = sheet.formula_bar();
  if (bar.name_box.is_null()) {
    throw Error(Code::Unsupported,
                formatted("this release of Calc tells only the start of the formula in {}: {}",
                          cut_off.front()->name, quote(cut_off.front()->content.value_or(""))),
                "read the formula in the saved file");
  }
  const std::string selected = sheet.text_of(bar.name_box);
  for (RawNode* cell : cut_off)
    cell->content = sheet.formula_in_bar(bar, cell->name, cell->content.value_or(""));
  sheet.select(bar, selected);
}

DeliveryTiming perform_on_sheet(CallBatch& batch, const Node& node, Operation operation,
                                const std::string& new_value) {
  if (operation == Operation::AddToSelection || operation == Operation::RemoveFromSelection ||
      operation == Operation::RunNativeAction)
    throw program_refused("does that to a cell only for real input");
  const CellPosition position =
      cell_position_of(node.native_id).value_or(CellPosition{object_of(node.native_id)});
  // A text such as "007" or "1e3" goes through the formula bar, so that Calc interprets it as
  // usual.
  const std::optional<double> number = parse_number(new_value);
  if (operation == Operation::SetValue && number && formatted("{}", *number) == new_value) {
    set_number(batch, position, *number);
    return {};
  }

  Sheet sheet(batch, position);
  const FormulaBar bar = sheet.formula_bar();
  if (operation == Operation::SelectCells) {
    sheet.select(bar, new_value);
    return {};
  }
  if (operation != Operation::SetValue) {
    sheet.move_cursor(bar);
    return {};
  }
  sheet.enter(bar, new_value);
  // A faulty formula opens a dialog, so Accept is pressed by the code that can handle dialogs.
  const DeliveryTiming delivery = perform(
      batch, {.native_id = {bar.accept.key(), {}}, .role = Role::Button}, Operation::Invoke, {});
  if (delivery.answered && new_value.starts_with('=') && !node.value.value_or("").empty())
    sheet.renew_current_cell(bar);
  return delivery;
}

}  // namespace deskhand::atspi::libreoffice
