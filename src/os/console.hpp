// The arguments, environment, streams and signals of this process. Only front ends may use these
// functions; other code uses the caller's `Context`.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/context.hpp"

namespace deskhand {

/// Returns the arguments, with the program first. On a system that has Unicode arguments they are
/// converted to UTF-8, and elsewhere the bytes are unchanged.
std::vector<std::string> process_arguments(int count, char** values);

/// Returns a context with the environment, working folder and pid of this process.
Context process_context();

/// Returns the key of a variable in `Context::environment`. The key is in capitals on a system that
/// ignores the case of variable names.
std::string environment_key(const std::string& name);

enum class Stream : std::uint8_t { Output, Errors };

/// Writes all of `text` unchanged. Returns false if the reader has closed the stream.
bool write_to(Stream stream, std::string_view text);

/// Waits for the next bytes of standard input. Returns an empty string at the end of the input, or
/// after `stop` is set.
std::string read_input(const std::atomic<bool>& stop);

/// Ends the process, without waiting for threads whose calls were abandoned.
[[noreturn]] void end_process(int exit_code);

/// Sets up the signal handling of this process. After this call, an interrupt sets the returned
/// flag, so that the command can end cleanly.
const std::atomic<bool>& catch_interrupts();

}  // namespace deskhand
