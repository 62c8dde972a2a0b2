#include "platform/windows/accessibility/win32/tree_actions.hpp"

#include "os/process.hpp"
#include "platform/windows/accessibility/win32/control_structures.hpp"

namespace deskhand::win {
namespace {

/// The start of TVHITTESTINFO, which is the same in 32-bit and 64-bit programs.
struct TreeHitTest {
  POINT point{};
  UINT flags = 0;
};

/// Returns the place of the item's plus or minus button, in the tree's own coordinates.
std::optional<POINT> expander_of(const Control& tree, std::uint64_t item) {
  constexpr int step = 4;
  constexpr int max_distance = 160;
  // Windows scales the points of posted messages for a program that is not DPI-aware.
  if (GetDpiForWindow(tree.handle) !=
      dpi_of(MonitorFromWindow(tree.handle, MONITOR_DEFAULTTONEAREST)))
    return std::nullopt;
  const RemoteMemory memory(tree.handle);
  const int is_shown = memory.with_address_type([&]<typename Address>(Address) {
    return tree.ask(TVM_GETITEMRECT, TRUE, memory.put(static_cast<Address>(item)));
  });
  const auto text = memory.get<RECT>();
  for (int distance = step; is_shown != 0 && distance <= max_distance && distance <= text.left;
       distance += step) {
    const POINT point{text.left - distance, (text.top + text.bottom) / 2};
    const int hit = tree.ask(TVM_HITTEST, 0, memory.put(TreeHitTest{point}));
    if (hit == static_cast<int>(item) && (memory.get<TreeHitTest>().flags & TVHT_ONITEMBUTTON) != 0)
      return point;
  }
  return std::nullopt;
}

}  // namespace

void expand_tree_item(Sender& sender, const Control& tree, std::uint64_t item, bool expands) {
  const auto handle = static_cast<LPARAM>(item);
  // TVM_EXPAND notifies the program only of an item's first expansion. After that, the item's
  // button is clicked by message.
  const bool was_expanded =
      (tree.ask(TVM_GETITEMSTATE, item, TVIS_EXPANDEDONCE) & TVIS_EXPANDEDONCE) != 0;
  if (was_expanded || !expands) {
    sender.send(tree, TVM_ENSUREVISIBLE, 0, handle);
    if (const std::optional<POINT> button = expander_of(tree, item)) {
      sender.post(tree, WM_LBUTTONDOWN, MK_LBUTTON, MAKELPARAM(button->x, button->y));
      sender.post(tree, WM_LBUTTONUP, 0, MAKELPARAM(button->x, button->y));
      return;
    }
  }
  sender.post(tree, TVM_EXPAND, expands ? TVE_EXPAND : TVE_COLLAPSE, handle);
}

void toggle_tree_item(Sender& sender, const Control& tree, std::uint64_t item) {
  sender.post(tree, TVM_SELECTITEM, TVGN_CARET, static_cast<LPARAM>(item));
  // The program may refuse the selection, and Space would then toggle another item.
  const Deadline patience = tree.deadline.within(unresponsive_after);
  while (tree.ask(TVM_GETNEXTITEM, TVGN_CARET) != static_cast<int>(item)) {
    if (patience.passed())
      throw Error(Code::Failed,
                  "the program did not let the item be selected, so it was not toggled");
    patience.sleep(Duration{10});
  }
  sender.post(tree, WM_KEYDOWN, VK_SPACE, 1);
  sender.post(tree, WM_KEYUP, VK_SPACE, 1);
}

}  // namespace deskhand::win
