// Waits for the notifications of a program.
#pragma once

#include <memory>

#include "platform/accessibility.hpp"

namespace deskhand::mac {

/// The watch must be used on the thread that made it.
std::unique_ptr<ChangeWatch> watch_program(std::int64_t pid, Deadline deadline);

}  // namespace deskhand::mac
