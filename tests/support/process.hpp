// Runs other programs for a test. Each system's folder implements these functions.
#pragma once

#include <cstdint>
#include <string>

#include "model/context.hpp"
#include "support/support.hpp"

namespace deskhand::test {

/// Starts a process and returns its id. Its standard streams are the files whose paths are
/// `streams` followed by ".in", ".out" and ".err".
std::int64_t start_process(const Words& command, const Environment& environment,
                           const std::string& streams);
/// Waits for a process that `start_process` started, and returns its exit code.
[[nodiscard]] int await_process(std::int64_t pid);
/// Kills a process, and returns when it has ended.
void kill_process(std::int64_t pid);

/// Loads a library as TinyBus does, never unloads it, and returns the address of a symbol. Throws
/// if the library or the symbol is missing.
void* symbol_in(const std::string& library, const char* name);
/// Returns this system's Rust target without the processor, such as "unknown-linux-gnu".
std::string rust_system();

}  // namespace deskhand::test
