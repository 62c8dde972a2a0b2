#include "platform/windows/accessibility/win32/tooltips.hpp"

#include "base/text.hpp"
#include "platform/windows/accessibility/raw_node.hpp"
#include "platform/windows/accessibility/win32/control_structures.hpp"

namespace deskhand::win {
namespace {

/// A tool is known by its id together with the window that it notifies, which the program chooses.
/// So the tools are listed until one has the control as its id.
template <typename Address>
std::string text_of_tool(const Control& tooltip, const RemoteMemory& memory, HWND control) {
  constexpr int max_tools = 1000;
  const int count = std::min(tooltip.ask(TTM_GETTOOLCOUNT), max_tools);
  for (int index = 0; index < count; ++index) {
    tooltip.send(TTM_ENUMTOOLSW, static_cast<WPARAM>(index), memory.put(ToolTipTool<Address>{}));
    auto tool = memory.get<ToolTipTool<Address>>();
    if ((tool.flags & TTF_IDISHWND) == 0 || static_cast<std::uint32_t>(tool.id) != id_of(control))
      continue;
    tool.text = static_cast<Address>(memory.text_address());
    tooltip.send(TTM_GETTEXTW, RemoteMemory::max_text_length, memory.put(tool));
    return plain_text(memory.text_at(memory.text_address()));
  }
  return {};
}

}  // namespace

std::string tooltip_of(const Control& control) {
  const DWORD thread = GetWindowThreadProcessId(control.handle, nullptr);
  for (HWND window : children_of(nullptr)) {
    // WinForms puts the standard class inside a longer name.
    if (GetWindowThreadProcessId(window, nullptr) != thread ||
        lower_case(class_of(window)).find("tooltips_class32") == std::string::npos)
      continue;
    const RemoteMemory memory(window);
    std::string text = memory.with_address_type([&]<typename Address>(Address) {
      return text_of_tool<Address>({window, control.deadline}, memory, control.handle);
    });
    if (!text.empty()) return text;
  }
  return {};
}

}  // namespace deskhand::win
