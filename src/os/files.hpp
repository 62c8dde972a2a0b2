// File operations. State files can be read only by this user, and stay intact if the process is
// killed at any moment. All paths are UTF-8.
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

/// Returns the path of the subfolder `name` of the user's state folder. Makes both folders if they
/// are missing.
std::string state_folder(const Context& context, std::string_view name);

/// Returns `path`, resolved against the caller's working folder if it is relative. A leading
/// `~` is the home folder, because no shell has expanded it in a script or in a client's settings.
std::string absolute_path(const Context& context, const std::string& path);

/// Returns whether `path` is absolute, and names neither another machine nor a device.
bool is_absolute_and_local(const std::string& path);

enum class FileKind : std::uint8_t { Missing, File, Folder, Other };

FileKind kind_of_file(const std::string& path);

/// Makes a folder, but not its parents. Does nothing if the folder exists.
void make_folder(const std::string& path);

/// Creates a file with the default permissions. If the name exists already, writes nothing and
/// returns false.
bool create_file(const std::string& path, std::string_view content);

/// Appends to a file in one write. A missing file is created, for this user only. If the file has
/// content that does not start with `beginning`, writes nothing and returns false.
bool append_to_file(const std::string& path, std::string_view content, std::string_view beginning);

/// Returns the content of a file, or nothing if the file does not exist. Throws `too_large` if the
/// file has more than `limit` bytes.
std::optional<std::string> read_file(const std::string& path, std::size_t limit);

enum class Durability : std::uint8_t { SurvivesKill, SurvivesPowerLoss };

/// Replaces a file atomically, so that a reader sees either the old or the new content. All writers
/// of one path must hold the same lock.
void replace_file(const std::string& path, std::string_view content, Durability durability);

/// Renames a file, and replaces any file that has the name `to`.
void rename_file(const std::string& from, const std::string& to);

/// Removes a file. Does nothing if the file does not exist.
void remove_file(const std::string& path);
std::vector<std::string> file_names(const std::string& folder);

/// A lock that is held until this object is destroyed or the process ends.
class FileLock {
 public:
  virtual ~FileLock() = default;
};

/// Locks a file against other threads and other processes. Returns null if the lock is not acquired
/// by the deadline.
std::unique_ptr<FileLock> lock_file(const std::string& path, Deadline deadline);

/// Returns an id that changes each time the machine starts. A new id means that writes which were
/// not flushed may have been lost.
std::string boot_id();

}  // namespace deskhand
