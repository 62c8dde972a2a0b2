#include "os/files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/handle.hpp"
#include "os/posix/posix.hpp"
#include "os/posix/system.hpp"

namespace deskhand {
namespace {

constexpr std::string_view state_hint = "set DESKHAND_STATE to a folder that only you can write";

std::string home_folder(const Context& context) {
  if (std::string home = variable(context.environment, "HOME"); !home.empty()) return home;
  std::array<char, 4096> buffer{};
  passwd entry{};
  passwd* found = nullptr;
  getpwuid_r(geteuid(), &entry, buffer.data(), buffer.size(), &found);
  if (found != nullptr) return found->pw_dir;
  throw Error(Code::Failed, "this user has no home folder", std::string(state_hint));
}

std::string state_root(const Context& context) {
  for (const char* name : {"DESKHAND_STATE", "AGENT_WIN_STATE"}) {
    const std::string folder = variable(context.environment, name);
    if (!folder.empty()) return absolute_path(context, folder);
  }
  const std::string base = variable(context.environment, "XDG_STATE_HOME");
  return (base.starts_with('/') ? base : home_folder(context) + "/.local/state") + "/deskhand";
}

void make_folders(const std::string& path) {
  for (std::size_t end = 0; end != std::string::npos;) {
    end = path.find('/', end + 1);
    const std::string folder = path.substr(0, end);
    if (mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST && !path_exists(folder)) {
      throw system_error("make the folder " + quote(folder), errno, std::string(state_hint));
    }
  }
}

struct HeldLock : FileLock {
  explicit HeldLock(Descriptor locked) : file(std::move(locked)) {}
  Descriptor file;
};

}  // namespace

std::string state_folder(const Context& context, std::string_view name) {
  std::string folder = formatted("{}/{}", state_root(context), name);
  struct stat status{};
  if (stat(folder.c_str(), &status) != 0) {
    make_folders(folder);
    stat(folder.c_str(), &status);
  }
  if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid()) {
    throw Error(Code::AccessDenied, formatted("{} is not a folder of this user's", quote(folder)),
                std::string(state_hint));
  }
  if ((status.st_mode & (S_IRWXG | S_IRWXO)) != 0) chmod(folder.c_str(), S_IRWXU);
  return folder;
}

std::string absolute_path(const Context& context, const std::string& path) {
  if (path == "~" || path.starts_with("~/")) return home_folder(context) + path.substr(1);
  return path.starts_with('/') ? path : formatted("{}/{}", context.folder, path);
}

bool is_absolute_and_local(const std::string& path) {
  if (!path.starts_with('/')) return false;
  // Symbolic links are resolved, because /dev/stdout has other names too, and is an MCP server's
  // connection to its client.
  const Handle<char, std::free> real(
      realpath(path.substr(0, path.rfind('/') + 1).c_str(), nullptr));
  return !is_device_folder(std::string(real ? real.get() : "") + "/");
}

FileKind kind_of_file(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return FileKind::Missing;
  if (S_ISDIR(status.st_mode)) return FileKind::Folder;
  return S_ISREG(status.st_mode) ? FileKind::File : FileKind::Other;
}

void make_folder(const std::string& path) {
  if (mkdir(path.c_str(), ACCESSPERMS) != 0 && errno != EEXIST)
    throw system_error("make the folder " + quote(path), errno);
}

bool create_file(const std::string& path, std::string_view content) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE));
  if (!file && errno == EEXIST) return false;
  if (file && write_all(file.get(), content)) return true;
  const int error_number = errno;
  if (file) unlink(path.c_str());
  throw system_error("write " + quote(path), error_number);
}

void rename_file(const std::string& from, const std::string& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) throw system_error("write " + quote(to), errno);
}

std::optional<std::string> read_file(const std::string& path, std::size_t limit) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file && errno == ENOENT) return std::nullopt;
  if (!file) throw system_error("read " + quote(path), errno);
  struct stat status{};
  fstat(file.get(), &status);
  std::string content;
  for (long count = 1; count != 0;) {
    if (std::max(content.size(), static_cast<std::size_t>(status.st_size)) > limit)
      throw Error(Code::TooLarge, formatted("{} has more than {} bytes", quote(path), limit));
    count = read_some(file.get(), content);
    if (count < 0) throw system_error("read " + quote(path), errno);
  }
  return content;
}

void replace_file(const std::string& path, std::string_view content, Durability durability) {
  const std::size_t slash = path.rfind('/');
  const std::string folder = path.substr(0, slash);
  const std::string draft = formatted("{}/.{}.new", folder, path.substr(slash + 1));
  const Descriptor file(
      open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR));
  const bool flush = durability == Durability::SurvivesPowerLoss;
  if (!file || !write_all(file.get(), content) || (flush && !flush_to_disk(file)) ||
      std::rename(draft.c_str(), path.c_str()) != 0) {
    const int error_number = errno;
    unlink(draft.c_str());
    throw system_error("write " + quote(path), error_number, std::string(state_hint));
  }
  if (flush) fsync(Descriptor(open(folder.c_str(), O_RDONLY | O_CLOEXEC)).get());
}

void remove_file(const std::string& path) {
  if (unlink(path.c_str()) != 0 && errno != ENOENT) {
    throw system_error("remove " + quote(path), errno);
  }
}

std::vector<std::string> file_names(const std::string& folder) {
  std::vector<std::string> names;
  const Handle<DIR, closedir> listing(opendir(folder.c_str()));
  while (const dirent* entry = listing ? readdir(listing.get()) : nullptr) {
    if (entry->d_name[0] != '.') names.emplace_back(entry->d_name);
  }
  return names;
}

std::unique_ptr<FileLock> lock_file(const std::string& path, Deadline deadline) {
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (!file) throw system_error("open " + quote(path), errno, std::string(state_hint));
  while (flock(file.get(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK && errno != EINTR) {
      throw system_error("lock " + quote(path), errno, std::string(state_hint));
    }
    if (deadline.passed()) return nullptr;
    deadline.sleep(Duration{1});
  }
  return std::make_unique<HeldLock>(std::move(file));
}

bool append_to_file(const std::string& path, std::string_view content, std::string_view beginning) {
  const Descriptor file(
      open(path.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
  std::string start;
  if (!file || read_some(file.get(), start) < 0) throw system_error("write " + quote(path), errno);
  if (!beginning.starts_with(start.substr(0, beginning.size()))) return false;
  if (start.empty()) fchmod(file.get(), S_IRUSR | S_IWUSR);
  if (!write_all(file.get(), content)) throw system_error("write " + quote(path), errno);
  return true;
}

}  // namespace deskhand
