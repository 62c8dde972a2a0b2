// The fields of a recorded UI Automation element.
//
// The element's control type is its role, and each other cached property is a field with the
// property's name. An element can also have these fields:
//   Title          the window's title, on the root
//   Partial        the element is a big container, of which only some children were fetched
//   DocumentText   the text that the Text pattern gave
//   SelectedName   the name of the selected item that the Selection pattern gave
#pragma once

#include <array>
#include <utility>

#include "platform/windows/accessibility/uia/connection.hpp"

namespace deskhand::test {

#define PROPERTY(name) {UIA_##name##PropertyId, #name}
inline constexpr auto recorded_properties = std::to_array<std::pair<PROPERTYID, const char*>>({
    PROPERTY(Name),
    PROPERTY(AutomationId),
    PROPERTY(FrameworkId),
    PROPERTY(ClassName),
    PROPERTY(HelpText),
    PROPERTY(IsEnabled),
    PROPERTY(IsOffscreen),
    PROPERTY(HasKeyboardFocus),
    PROPERTY(IsKeyboardFocusable),
    PROPERTY(IsPassword),
    PROPERTY(IsRequiredForForm),
    PROPERTY(SizeOfSet),
    PROPERTY(IsDialog),
    PROPERTY(IsInvokePatternAvailable),
    PROPERTY(LegacyIAccessibleDefaultAction),
    PROPERTY(LegacyIAccessibleState),
    PROPERTY(IsValuePatternAvailable),
    PROPERTY(ValueValue),
    PROPERTY(ValueIsReadOnly),
    PROPERTY(IsRangeValuePatternAvailable),
    PROPERTY(RangeValueValue),
    PROPERTY(RangeValueIsReadOnly),
    PROPERTY(RangeValueMinimum),
    PROPERTY(RangeValueMaximum),
    PROPERTY(IsTogglePatternAvailable),
    PROPERTY(ToggleToggleState),
    PROPERTY(IsExpandCollapsePatternAvailable),
    PROPERTY(ExpandCollapseExpandCollapseState),
    PROPERTY(IsSelectionItemPatternAvailable),
    PROPERTY(SelectionItemIsSelected),
    PROPERTY(IsSelectionPatternAvailable),
    PROPERTY(ScrollVerticallyScrollable),
    PROPERTY(ScrollHorizontallyScrollable),
    PROPERTY(ScrollVerticalViewSize),
    PROPERTY(ScrollVerticalScrollPercent),
    PROPERTY(IsTextPatternAvailable),
    PROPERTY(IsGridPatternAvailable),
    PROPERTY(GridRowCount),
    PROPERTY(GridColumnCount),
    PROPERTY(GridItemRow),
    PROPERTY(GridItemColumn),
    PROPERTY(PositionInSet),
    PROPERTY(AcceleratorKey),
    PROPERTY(IsItemContainerPatternAvailable),
    PROPERTY(WindowIsModal),
    PROPERTY(BoundingRectangle),
    PROPERTY(NativeWindowHandle),
    PROPERTY(RuntimeId),
});
#undef PROPERTY

}  // namespace deskhand::test
