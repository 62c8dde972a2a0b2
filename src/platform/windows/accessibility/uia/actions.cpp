#include "platform/windows/accessibility/uia/actions.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/moment.hpp"
#include "model/refusals.hpp"
#include "model/trait.hpp"
#include "platform/windows/accessibility/uia/calls.hpp"
#include "platform/windows/accessibility/uia/frameworks/frameworks.hpp"
#include "platform/windows/accessibility/uia/native_actions.hpp"
#include "platform/windows/accessibility/uia/scrolling.hpp"
#include "platform/windows/accessibility/uia/selection.hpp"
#include "platform/windows/accessibility/winforms.hpp"

namespace deskhand::win {
namespace {

/// Returns the call that scrolls a row to the middle of its list. `fraction` is the row's position
/// in the whole list, from 0 to 1.
std::function<HRESULT()> show_row_call(IUIAutomationElement* element, double fraction) {
  const double shown = std::clamp(
      CachedProperties(element).get<double>(UIA_ScrollVerticalViewSizePropertyId).value_or(0) / 100,
      0.0, 0.99);
  const double percent = 100 * std::clamp((fraction - (shown / 2)) / (1 - shown), 0.0, 1.0);
  return call_on<IUIAutomationScrollPattern>(element, UIA_ScrollPatternId, [percent](auto& view) {
    return view.SetScrollPercent(no_scroll, percent);
  });
}

/// WPF's date picker parses its text with DateTime.Parse, which takes a date with a "T" and a time
/// as Gregorian in every culture.
std::string for_date_picker(const std::string& value) {
  const std::optional<Moment> moment = parse_iso_moment(value);
  if (moment && moment->time)
    throw Error(Code::BadArgument, "the field has no time", "give only a date, as in 2027-03-09");
  return moment ? formatted("{}T00:00:00", trim(value)) : value;
}

std::function<HRESULT()> set_value_call(IUIAutomationElement* element, std::string value) {
  const CachedProperties properties(element);
  if (properties.is(UIA_IsRangeValuePatternAvailablePropertyId)) {
    const double number =
        number_within(value, properties.get<double>(UIA_RangeValueMinimumPropertyId).value_or(0),
                      properties.get<double>(UIA_RangeValueMaximumPropertyId).value_or(0));
    return call_on<IUIAutomationRangeValuePattern>(
        element, UIA_RangeValuePatternId, [number](auto& range) { return range.SetValue(number); });
  }
  // WinForms passes the text on to a classic edit control.
  if (properties.handle() != nullptr && is_winforms(properties.handle()))
    value = with_carriage_returns(value);
  return call_on<IUIAutomationValuePattern>(element, UIA_ValuePatternId, [value](auto& field) {
    return field.SetValue(bstr_of(value).get());
  });
}

std::function<HRESULT()> native_action_call(IUIAutomationElement* element,
                                            const std::string& name) {
  for (NativeCall& action : native_calls_of(element)) {
    if (action.name == name) return std::move(action.call);
  }
  throw changed_before_sending();
}

}  // namespace

std::function<HRESULT()> prepare_pattern_call(const KeptElement& kept, const Node& node,
                                              Operation operation, const std::string& value,
                                              const Automation& automation, Heartbeat& heartbeat) {
  IUIAutomationElement* element = kept.element.get();
  const CachedProperties properties(element);
  const bool sets_state = operation == Operation::Toggle ||
                          (operation == Operation::Select && node.role == Role::RadioButton);
  if (sets_state && toggles_by_invoking(node, properties)) operation = Operation::Invoke;
  // A row that was realized for the read may have become a placeholder again.
  if (const auto placeholder = properties.is(UIA_IsOffscreenPropertyId)
                                   ? pattern_of<IUIAutomationVirtualizedItemPattern>(
                                         element, UIA_VirtualizedItemPatternId)
                                   : nullptr)
    placeholder->Realize();
  switch (operation) {
    case Operation::Invoke:
      if (!is_data_grid_view_cell(properties)) return invoke_call(element);
      // The handler of a button in a cell often acts on the grid's current row.
      return in_sequence(legacy_select_call(element, SELFLAG_TAKESELECTION), invoke_call(element));
    case Operation::Toggle:
      return call_on<IUIAutomationTogglePattern>(element, UIA_TogglePatternId,
                                                 [](auto& box) { return box.Toggle(); });
    case Operation::Expand:
    case Operation::Collapse:
      return call_on<IUIAutomationExpandCollapsePattern>(
          element, UIA_ExpandCollapsePatternId, [operation](auto& item) {
            return operation == Operation::Expand ? item.Expand() : item.Collapse();
          });
    case Operation::Select:
    case Operation::AddToSelection:
    case Operation::RemoveFromSelection: return item_selection_call(kept, node, operation);
    case Operation::SelectCells:
      return range_selection_call(kept, node, parse_cell_range(value), automation, heartbeat);
    case Operation::RunNativeAction: return native_action_call(element, value);
    case Operation::SetValue:
      if (node.traits.has(Trait::TakesIsoMoment))
        return set_value_call(element, for_date_picker(value));
      if (!is_data_grid_view_cell(properties)) return set_value_call(element, value);
      return [host = kept.host, value,
              cell = CellCalls{legacy_select_call(element, SELFLAG_TAKESELECTION),
                               default_action_call(element), set_value_call(element, value)}] {
        return fill_data_grid_cell(host, cell, value);
      };
    case Operation::ScrollIntoView:
      return call_on<IUIAutomationScrollItemPattern>(
          element, UIA_ScrollItemPatternId, [](auto& item) { return item.ScrollIntoView(); });
    case Operation::ShowRow: return show_row_call(element, parse_number(value).value_or(0));
    case Operation::UpdateMenu: throw program_refused("updates a menu only when that opens");

    case Operation::Focus: break;
  }
  if (is_data_grid_view_cell(properties))
    return legacy_select_call(element, SELFLAG_TAKEFOCUS | SELFLAG_TAKESELECTION);
  return [element] { return element->SetFocus(); };
}

DeliveryTiming interpret_pattern_result(HRESULT result) {
  // "Element gone" counts as success. A control that closes its window is gone before it can
  // answer, and Qt reports this error even for a control that stays.
  if (SUCCEEDED(result) || has_gone(result)) return {};
  if (is_code(result, UIA_E_TIMEOUT)) return {.answered = false};
  if (is_code(result, UIA_E_ELEMENTNOTENABLED))
    throw Error(Code::Disabled, "the program says that the control is disabled",
                "do first what the program needs to enable it");
  if (result == E_NOTIMPL || is_code(result, UIA_E_NOTSUPPORTED))
    throw program_refused("turned the action down");
  if (is_code(result, UIA_E_INVALIDOPERATION)) throw refused_in_this_state();
  // A provider also reports a failure of its handler in this way, and the handler may already have
  // changed something.
  throw system_error("carry out the action", static_cast<DWORD>(result),
                     "see what it did with `snapshot`; --headed uses the real pointer")
      .after_delivery();
}

}  // namespace deskhand::win
