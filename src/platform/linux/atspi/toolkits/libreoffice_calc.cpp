#include "platform/linux/atspi/toolkits/libreoffice_calc.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/cells.hpp"
#include "model/refusals.hpp"
#include "platform/linux/atspi/act/actions.hpp"
#include "platform/linux/atspi/native_id.hpp"

namespace deskhand::atspi {
namespace {

struct SheetPart {
  Object object;
  AtspiRole atspi_role = AtspiRole::Invalid;
  AtspiStates atspi_states;
  std::string name;
};

/// Found by its shape, since its names are translated.
struct FormulaBar {
  Object name_box;
  Object begin_formula;
  Object cancel;
  Object accept;
};

class Sheet {
 public:
  Sheet(const Program& program, CellPlace place, Deadline deadline)
      : batch_(program, deadline),
        place_(std::move(place)),
        deadline_(deadline),
        lineage_(batch_.lineages({place_.table}).front()) {
    if (lineage_.size() < 2) throw program_refused("no longer shows this sheet");
  }

  void set_number(const Object& cell, double number) {
    batch_.call(cell, properties, "Set", {}, "ssv", value, "CurrentValue", "d", number);
    batch_.wait();
  }

  /// The formula bar serves only the sheet that has the focus.
  void go_there(const FormulaBar& bar) {
    if (state_of(bar.cancel).has(AtspiState::Showing))
      throw Error(Code::Blocked, "a cell of this sheet is being edited",
                  "press Accept or Cancel in the formula bar first");
    batch_.call(place_.table, component, "GrabFocus", {});
    if (!comes_about([&] { return state_of(bar.name_box).has(AtspiState::Sensitive); }))
      throw Error(Code::Blocked, "Calc did not turn to this sheet",
                  "bring it forward with `windows focus`");
    const std::string address = place_.column < 0 ? formatted("{0}:{0}", place_.row + 1)
                                                  : address_of(place_.row, place_.column);
    batch_.call(bar.name_box, editable_text, "SetTextContents", {}, "s", address.c_str());
    press(bar.name_box);
  }

  void enter(const FormulaBar& bar, const std::string& content) {
    go_there(bar);
    press(bar.begin_formula);
    std::optional<SheetPart> open;
    comes_about([&] { return (open = editor()).has_value(); });
    // It is named "Cell B2", in the user's language.
    const std::string address = address_of(place_.row, place_.column);
    const std::vector<std::string_view> words =
        split(open ? std::string_view(open->name) : "", ' ');
    const std::vector<SheetPart> paragraphs =
        open ? parts_of(open->object) : std::vector<SheetPart>();
    if (paragraphs.empty() || std::ranges::find(words, address) == words.end()) {
      if (state_of(bar.cancel).has(AtspiState::Showing)) press(bar.cancel);
      throw Error(Code::Failed, formatted("Calc did not begin to edit {}", address),
                  "see with `snapshot` whether the sheet is protected");
    }
    batch_.call(paragraphs.front().object, editable_text, "SetTextContents", {}, "s",
                content.c_str());
    batch_.wait();
  }

  FormulaBar formula_bar() {
    // It hangs from an ancestor of the sheet, and only it has a field before its buttons.
    for (std::size_t level = 2; level + 2 < lineage_.size(); ++level) {
      for (const SheetPart& bar : parts_of(lineage_[level])) {
        if (bar.atspi_role != AtspiRole::ToolBar || !bar.atspi_states.has(AtspiState::Showing))
          continue;
        std::vector<SheetPart> parts = parts_of(bar.object);
        const Object field = parts.empty() ? Object{} : field_in(parts.front(), 0);
        std::erase_if(
            parts, [](const SheetPart& part) { return part.atspi_role != AtspiRole::PushButton; });
        if (!field.is_null() && parts.size() >= 3)
          return {field, parts.end()[-3].object, parts.end()[-2].object, parts.back().object};
      }
    }
    throw Error(Code::NotInvokable, "Calc's formula bar is hidden, and this needs it",
                "show it with `menu \"View > Formula Bar\"`");
  }

 private:
  AtspiStates state_of(const Object& object) {
    AtspiStates atspi_states;
    batch_.call(object, accessible, "GetState", into(atspi_states));
    batch_.wait();
    return atspi_states;
  }

  template <typename Test>
  bool comes_about(Test test) {
    const Deadline patience = deadline_.within(unresponsive_after);
    while (!test()) {
      if (patience.passed()) return false;
      patience.sleep(Duration{10});
    }
    return true;
  }

  std::vector<SheetPart> parts_of(const Object& parent) {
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

  Object field_in(const SheetPart& part, int depth) {
    constexpr int deepest = 12;
    if (part.atspi_role == AtspiRole::Text) return part.object;
    if (depth == deepest || !is_one_of(part.atspi_role, AtspiRole::Panel, AtspiRole::Filler))
      return {};
    for (const SheetPart& inner : parts_of(part.object)) {
      if (Object field = field_in(inner, depth + 1); !field.is_null()) return field;
    }
    return {};
  }

  /// It stands beside the table while a cell is edited. So do shapes, which have other roles.
  std::optional<SheetPart> editor() {
    const std::vector<SheetPart> parts = parts_of(lineage_[1]);
    const bool is_open = parts.size() > 1 && parts.back().atspi_role == AtspiRole::Panel &&
                         parts.back().atspi_states.has(AtspiState::Editable) &&
                         parts.back().atspi_states.has(AtspiState::MultiLine);
    return is_open ? std::optional(parts.back()) : std::nullopt;
  }

  /// ATK replies before it acts, so only an answer to a later call shows that it has.
  void press(const Object& control) {
    batch_.call(control, action, "DoAction", {}, "i", 0);
    batch_.wait();
    batch_.call(control, accessible, "GetRole", {});
    batch_.wait();
  }

  CallBatch batch_;
  CellPlace place_;
  Deadline deadline_;
  /// From the table up.
  std::vector<Object> lineage_;
};

}  // namespace

DeliveryTiming perform_on_sheet(const Program& program, const Node& node, Operation operation,
                                const std::string& new_value, Deadline deadline) {
  Sheet sheet(program, cell_place_of(node.native_id).value_or(CellPlace{}), deadline);
  // "007" and "1e3" are entered as a person would, for Calc to make of them what it does.
  const std::optional<double> number = parse_number(new_value);
  if (operation == Operation::SetValue && number && formatted("{}", *number) == new_value) {
    sheet.set_number(object_of(node.native_id), *number);
    return {};
  }

  const FormulaBar bar = sheet.formula_bar();
  if (operation != Operation::SetValue) {
    sheet.go_there(bar);
    return {};
  }
  sheet.enter(bar, new_value);
  // A formula with a fault opens a dialog, so this press goes the way of any other.
  return perform(program, {.native_id = {bar.accept.key(), {}}, .role = Role::Button},
                 Operation::Invoke, {}, deadline);
}

}  // namespace deskhand::atspi
