#include "engine/act/files/namesakes.hpp"

#include <filesystem>
#include <utility>

#include "base/text.hpp"

namespace deskhand {
namespace {

std::filesystem::path native_path(const std::string& path) {
  return std::u8string(path.begin(), path.end());
}

std::string utf8_path(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

}  // namespace

Namesakes::Namesakes(std::string path) : path_(std::move(path)) {
  const std::filesystem::path wanted = native_path(path_);
  const std::string name = lower_case(utf8_path(wanted.filename()));
  const std::string stem = lower_case(utf8_path(wanted.stem()));
  std::error_code error;
  for (std::filesystem::directory_iterator entry(wanted.parent_path(), error);
       !error && entry != end(entry); entry.increment(error)) {
    const std::string other = lower_case(utf8_path(entry->path().stem()));
    std::error_code ignored;
    if ((other != name && other != stem) || !entry->is_regular_file(ignored)) continue;
    // A file system may ignore case, and then lists the path itself in another spelling.
    const bool is_wanted = lower_case(utf8_path(entry->path().filename())) == name &&
                           std::filesystem::equivalent(entry->path(), wanted, ignored);
    stamps_[is_wanted ? path_ : utf8_path(entry->path())] = {
        static_cast<std::int64_t>(
            std::filesystem::last_write_time(entry->path(), ignored).time_since_epoch().count()),
        std::filesystem::file_size(entry->path(), ignored)};
  }
}

std::optional<std::string> Namesakes::endangered() const {
  std::error_code ignored;
  if (std::filesystem::is_regular_file(native_path(path_), ignored)) return path_;
  if (native_path(path_).has_extension() || stamps_.empty()) return std::nullopt;
  return stamps_.begin()->first;
}

std::vector<std::string> Namesakes::written() const {
  std::vector<std::string> paths;
  for (const auto& [path, stamp] : Namesakes(path_).stamps_) {
    // These are the names of files that are still being written.
    const std::filesystem::path ending = native_path(path).extension();
    if (path != path_ && (ending == ".part" || ending == ".crdownload" || ending == ".tmp"))
      continue;
    if (!existed(path) || stamps_.at(path) != stamp) paths.push_back(path);
  }
  return paths;
}

std::string normal_path(const std::string& path) {
  std::filesystem::path normal = native_path(path).lexically_normal();
  if (!normal.has_filename()) normal = normal.parent_path();
  return utf8_path(normal.make_preferred());
}

std::string folder_of(const std::string& path) {
  return utf8_path(native_path(path).parent_path());
}

std::string file_name_of(const std::string& path) {
  return utf8_path(native_path(path).filename());
}

}  // namespace deskhand
