#include "platform/windows/accessibility/uia/modal_block.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"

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

bool is_blocked(const Context& context, const ProcessId& process) {
  const std::string folder = state_folder(context, "blocked");
  bool blocked = false;
  for (const std::string& name : file_names(folder)) {
    HWND dialog =
        window_of(static_cast<std::uint64_t>(parse_integer(split(name, '-').back()).value_or(0)));
    if (IsWindowVisible(dialog) == FALSE) {
      remove_file(formatted("{}/{}", folder, name));
    } else if (name.starts_with(formatted("{}-{}-", process.pid, process.start))) {
      blocked = true;
    }
  }
  return blocked;
}

}  // namespace deskhand::win
