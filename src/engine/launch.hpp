// Starts a program and finds the window that it, or the process it handed over to, opened.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/session.hpp"

namespace deskhand {

struct Launched {
  /// Of the window's process, where there is a window.
  std::int64_t pid = 0;
  std::optional<Window> window;
  std::string log;
};

/// With a `timeout` of zero, does not wait for a window.
Launched launch_program(Session& session, const std::string& program,
                        const std::vector<std::string>& arguments, Duration timeout);

}  // namespace deskhand
