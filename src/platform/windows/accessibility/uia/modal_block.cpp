#include "platform/windows/accessibility/uia/modal_block.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "platform/windows/top_level/window_list.hpp"

namespace deskhand::win {

// The file is empty. Its name holds the process and the dialog.
void note_modal_block(const Context& context, const ProcessId& process, HWND dialog) {
  const std::string path = formatted("{}/{}-{}-{}", state_folder(context, "blocked"), process.pid,
                                     process.start, id_of(dialog));
  lock_file(path, Deadline(Duration{0}));
}

void clear_modal_block(const Context& context, const ProcessId& process) {
  const std::string folder = state_folder(context, "blocked");
  for (const std::string& name : file_names(folder)) {
    if (name.starts_with(formatted("{}-{}-", process.pid, process.start)))
      remove_file(formatted("{}/{}", folder, name));
  }
}

bool is_modal(HWND dialog) {
  return std::ranges::any_of(windows_of_same_process(dialog),
                             [](HWND other) { return IsWindowEnabled(other) == FALSE; });
}

HWND blocking_dialog(const Context& context, const ProcessId& process) {
  const std::string folder = state_folder(context, "blocked");
  HWND blocker = nullptr;
  for (const std::string& name : file_names(folder)) {
    HWND dialog =
        window_of(static_cast<std::uint64_t>(parse_integer(split(name, '-').back()).value_or(0)));
    if (IsWindowVisible(dialog) == FALSE) {
      remove_file(formatted("{}/{}", folder, name));
    } else if (name.starts_with(formatted("{}-{}-", process.pid, process.start))) {
      blocker = dialog;
    }
  }
  return blocker;
}

}  // namespace deskhand::win
