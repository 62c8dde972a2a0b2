// This process's own arguments, environment, streams and signals. For front ends only.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/context.hpp"

namespace deskhand {

/// In UTF-8 where the system has Unicode arguments; else the bytes given. The program is first.
std::vector<std::string> process_arguments(int count, char** values);

/// The environment, folder and pid of this process.
Context process_context();

/// As `Context::environment` has it: in capitals, where the system ignores case.
std::string environment_key(const std::string& name);

enum class Stream : std::uint8_t { Output, Errors };

/// Writes all of `text` unchanged. False if the reader has gone.
bool write_to(Stream stream, std::string_view text);

/// The next bytes of standard input. Empty at its end, and once `stop` is set.
std::string read_input(const std::atomic<bool>& stop);

/// Ends the process, without waiting for calls that were abandoned.
[[noreturn]] void end_process(int exit_code);

/// From now on an interrupt sets the returned flag, so that the command can end cleanly.
const std::atomic<bool>& catch_interrupts();

}  // namespace deskhand
