// Starts and ends programs.
#pragma once

#include <memory>

#include "platform/platform.hpp"

namespace deskhand::mac {

/// `context` must outlive the result.
std::unique_ptr<Processes> make_processes(const Context& context);

bool is_still_running(const ProcessId& process);

}  // namespace deskhand::mac
