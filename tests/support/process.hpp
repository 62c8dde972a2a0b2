// Runs other programs for a test. Each system's folder implements it.
#pragma once

#include <cstdint>
#include <string>

#include "model/context.hpp"
#include "support/support.hpp"

namespace deskhand::test {

/// Its streams are the files `streams` + ".in", ".out" and ".err". Returns its id.
std::int64_t start_process(const Words& command, const Environment& environment,
                           const std::string& streams);
/// For a process that `start_process` gave. Returns its exit code.
int await_process(std::int64_t pid);
/// Returns once the process has ended.
void kill_process(std::int64_t pid);

/// Loads a library as TinyBus does, for good. Throws if that or the symbol is missing.
void* symbol_in(const std::string& library, const char* name);
/// The end of this system's Rust target.
std::string rust_system();

}  // namespace deskhand::test
