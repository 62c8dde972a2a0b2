// Files that only this user can read, and that a kill at any moment leaves whole. Paths are UTF-8.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/deadline.hpp"
#include "model/context.hpp"

namespace deskhand {

/// The subfolder `name` of the user's state folder, both made if they are missing.
std::string state_folder(const Context& context, std::string_view name);

/// `path`, with the caller's folder in front if it is relative.
std::string absolute_path(const Context& context, const std::string& path);

/// Whether `path` is absolute, and names neither another machine nor a device.
bool is_absolute_and_local(const std::string& path);

enum class FileKind : std::uint8_t { Missing, File, Folder, Other };

FileKind kind_of_file(const std::string& path);

/// Makes the last part only. Does nothing if the folder is there.
void make_folder(const std::string& path);

/// False, with nothing written, if the name is taken. It has the permissions of any new file.
bool create_file(const std::string& path, std::string_view content);

/// Adds to a file in one write, and makes it for this user alone if it is missing. False, with
/// nothing written, if it has content that does not start with `beginning`.
bool append_to_file(const std::string& path, std::string_view content, std::string_view beginning);

/// Nothing if there is no such file. Throws `Code::TooLarge` past `limit` bytes.
std::optional<std::string> read_file(const std::string& path, std::size_t limit);

enum class Durability : std::uint8_t { SurvivesKill, SurvivesPowerLoss };

/// Readers see the old content or the new. Writers of one path must hold a lock in common.
void replace_file(const std::string& path, std::string_view content, Durability durability);

/// Takes the place of any file called `to`.
void rename_file(const std::string& from, const std::string& to);

/// Does nothing if there is no such file.
void remove_file(const std::string& path);
std::vector<std::string> file_names(const std::string& folder);

/// Held until destroyed, or until the process ends.
class FileLock {
 public:
  virtual ~FileLock() = default;
};

/// Excludes other threads as well as other processes. Null if not had by the deadline.
std::unique_ptr<FileLock> lock_file(const std::string& path, Deadline deadline);

/// Differs after each start of the machine, which is when unflushed writes can have been lost.
std::string boot_id();

}  // namespace deskhand
