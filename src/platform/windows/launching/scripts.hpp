// Keeps `launch` from running a script. The shell runs a script when it is asked to open one, and
// a caller that opens a downloaded file does not expect that.
#pragma once

#include <string>

#include "os/process.hpp"

namespace deskhand::win {

/// Returns the file's extension in lower case and with its dot, or an empty string.
std::string extension_of(const std::string& path);

/// Returns whether the extension is that of a batch file or of another common kind of script.
bool is_script_file(const std::string& path);

/// Throws `bad_argument` if the opening would run a script, or would give the caller's text to a
/// shell or an interpreter.
void require_no_script(const Opening& opening, bool has_arguments);

}  // namespace deskhand::win
