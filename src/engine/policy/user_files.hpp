// Checks the paths that a caller gives, and writes files for the caller.
#pragma once

#include <string>
#include <string_view>

#include "model/context.hpp"

namespace deskhand {

/// Returns the path made absolute. Throws `bad_argument` if the path is empty or contains a NUL, or
/// if a client gives a path that is not absolute and local.
std::string callers_path(const Context& context, const std::string& path);

/// Like `callers_path`, for a file that will be written. Throws `policy_denied` in read-only mode.
/// Under an allowlist only pictures and logs may be written, because any other file could be a
/// script or a setting.
std::string path_to_write(const Context& context, const std::string& path);

/// Joins `folder` and `name` with the kind of separator that `folder` uses.
std::string path_in(const std::string& folder, std::string_view name);

enum class Existing : std::uint8_t { Keep, Overwrite };

/// Throws the error that `save_file` would throw for this path, so that a command can fail before
/// it does its work.
void require_savable(const std::string& path, Existing existing);

/// Writes the file. An existing file is replaced only once the new content is completely written.
void save_file(const std::string& path, std::string_view content, Existing existing);

/// Returns a new path in the subfolder `part` of the state folder. Also deletes old files there, so
/// that only the newest 50 are kept.
std::string scratch_path(const Context& context, std::string_view part, std::string_view ending);

/// Creates the missing parent folders of `path`.
void make_folders_for(const std::string& path);

}  // namespace deskhand
