// Lists the windows of one program, by joining what the program and the window server tell.
#pragma once

#include <span>
#include <vector>

#include "os/darwin/processes.hpp"
#include "platform/darwin/ax/element.hpp"
#include "platform/darwin/top_level/window_memory.hpp"
#include "platform/darwin/top_level/window_server.hpp"
#include "platform/windows.hpp"

namespace deskhand::mac {

struct ListedWindow {
  Window window;
  /// The element at which a read starts. It is empty if the window has no tree.
  Value root;
};

struct ListingScope {
  std::span<const ServerWindow> server;
  const WindowMemory::ById& remembered;
  const WindowQuery& query;
  Deadline deadline;
};

/// Returns whether the process shows a part of the shell, such as the Dock.
bool is_shell_program(const ProcessRecord& process);

std::vector<ListedWindow> windows_of_program(const ProcessRecord& process,
                                             const ListingScope& scope);

/// Returns the window or the sheet of the program that gets the keys, if the program is in front.
AxElement window_with_keyboard(const AxElement& application);

}  // namespace deskhand::mac
