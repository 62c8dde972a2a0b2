// Finds out which file a program has saved. A program may add an extension to the name that it was
// given, or may change that extension, so all files of a similar name are watched.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace deskhand {

/// The files in the folder of a path whose names differ from the path's name at most in their
/// extensions, as they were when this object was made.
class Namesakes {
 public:
  explicit Namesakes(std::string path);

  /// Returns the existing file that saving to the path would probably replace. That is the path
  /// itself or, if the path has no extension, the path with an extension.
  std::optional<std::string> endangered() const;
  bool empty() const { return stamps_.empty(); }
  bool existed(const std::string& path) const { return stamps_.contains(path); }
  /// Returns the namesakes that were made or changed since then.
  std::vector<std::string> written() const;

 private:
  struct Stamp {
    std::int64_t modified = 0;
    std::uintmax_t size = 0;
    bool operator==(const Stamp&) const = default;
  };

  std::string path_;
  std::map<std::string, Stamp> stamps_;
};

/// Returns the path without "." and "..", without a final separator, and with the system's own
/// separator.
std::string normal_path(const std::string& path);
std::string folder_of(const std::string& path);
std::string file_name_of(const std::string& path);

}  // namespace deskhand
