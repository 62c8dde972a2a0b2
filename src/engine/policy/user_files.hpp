// The files that commands read and write for their caller.
#pragma once

#include <string>
#include <string_view>

#include "model/context.hpp"

namespace deskhand {

/// Made absolute. Throws `bad_argument` for a path that a client may not give.
std::string callers_path(const Context& context, const std::string& path);

/// The same for a file that is to be written. Throws `policy_denied` for any where deskhand is
/// read-only, and under an allowlist for one that could be a script or a setting.
std::string path_to_write(const Context& context, const std::string& path);

/// `folder`, a separator like its own, and `name`.
std::string path_in(const std::string& folder, std::string_view name);

enum class Existing : std::uint8_t { Keep, Overwrite };

/// Throws what `save_file` would for the path, so that no work is done in vain.
void require_savable(const std::string& path, Existing existing);

/// A file that is overwritten stays whole until the new one is.
void save_file(const std::string& path, std::string_view content, Existing existing);

/// A new path in that part of the state folder, where only the newest 50 files are kept.
std::string scratch_path(const Context& context, std::string_view part, std::string_view ending);

/// Makes the folders on the way to `path` that are missing.
void make_folders_for(const std::string& path);

}  // namespace deskhand
