// Files, folders, file locks and the state folder on Windows.
#include "os/files.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/windows/processes.hpp"
#include "os/windows/win32.hpp"

// After windows.h.
#include <sddl.h>

namespace deskhand {
namespace {

using win::wide;

constexpr std::string_view state_hint = "set DESKHAND_STATE to a folder that only you can write";
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::string state_root(const Context& context) {
  for (const char* name : {"DESKHAND_STATE", "AGENT_WIN_STATE"}) {
    const std::string folder = variable(context.environment, name);
    if (!folder.empty()) return absolute_path(context, folder);
  }
  const std::string base = variable(context.environment, "LOCALAPPDATA");
  if (!base.empty()) return base + "\\deskhand";
  const std::string profile = variable(context.environment, "USERPROFILE");
  if (!profile.empty()) return profile + R"(\AppData\Local\deskhand)";
  throw Error(Code::Failed, "neither LOCALAPPDATA nor USERPROFILE is set", std::string(state_hint));
}

/// Returns a security descriptor that gives access only to this user and the system, whatever the
/// parent folder allows.
Handle<void, win::free_local> private_descriptor() {
  Handle<void, win::free_local> descriptor;
  const std::wstring rules =
      wide(formatted("D:P(A;OICI;FA;;;{})(A;OICI;FA;;;SY)", win::user_sid()));
  ConvertStringSecurityDescriptorToSecurityDescriptorW(rules.c_str(), SDDL_REVISION_1,
                                                       out(descriptor), nullptr);
  if (!descriptor) throw win::system_error("make a private file", GetLastError());
  return descriptor;
}

void make_folders(const std::string& path) {
  const auto descriptor = private_descriptor();
  SECURITY_ATTRIBUTES security{sizeof security, descriptor.get(), FALSE};
  DWORD error = 0;
  for (std::size_t end = 0; end != std::string::npos;) {
    end = path.find_first_of("/\\", end + 1);
    const std::wstring folder = wide(path.substr(0, end));
    CreateDirectoryW(folder.c_str(), &security);
    error = GetLastError();
  }
  if (kind_of_file(path) != FileKind::Folder)
    throw win::system_error("make the folder " + quote(path), error, std::string(state_hint));
}

/// Retries `call` for up to a second, because virus scanners and indexers hold a new file open for
/// a moment. Returns the last error code, or 0 on success.
template <typename Call>
DWORD retry_while_in_use(Call call) {
  const Deadline wait_limit(Duration{1000});
  while (call() == FALSE) {
    const DWORD error = GetLastError();
    if (wait_limit.passed() || (error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED))
      return error;
    wait_limit.sleep(Duration{5});
  }
  return 0;
}

/// Returns the error code, or 0 on success. A file that could not be written completely is removed.
DWORD write_whole(const std::wstring& name, DWORD disposition, std::string_view content,
                  bool flush) {
  win::KernelHandle file = win::owned(CreateFileW(name.c_str(), GENERIC_WRITE, share_all, nullptr,
                                                  disposition, FILE_ATTRIBUTE_NORMAL, nullptr));
  if (!file) return GetLastError();
  DWORD written = 0;
  if (WriteFile(file.get(), content.data(), static_cast<DWORD>(content.size()), &written,
                nullptr) != FALSE &&
      (!flush || FlushFileBuffers(file.get()) != FALSE))
    return 0;
  const DWORD error = GetLastError();
  file.reset();
  DeleteFileW(name.c_str());
  return error;
}

bool is_not_found_error(DWORD error) {
  return error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND;
}

void close_listing(HANDLE listing) { FindClose(listing); }
void close_key(HKEY key) { RegCloseKey(key); }

class HeldLock : public FileLock {
 public:
  explicit HeldLock(win::KernelHandle file) : file_(std::move(file)) {}
  HeldLock(const HeldLock&) = delete;
  HeldLock& operator=(const HeldLock&) = delete;
  // The lock is released explicitly, because closing the file releases it only after a delay.
  ~HeldLock() override { UnlockFile(file_.get(), 0, 0, 1, 0); }

 private:
  win::KernelHandle file_;
};

}  // namespace

std::string state_folder(const Context& context, std::string_view name) {
  std::string folder = formatted("{}\\{}", state_root(context), name);
  if (kind_of_file(folder) != FileKind::Folder) make_folders(folder);
  return folder;
}

std::string absolute_path(const Context& context, const std::string& path) {
  if (const std::string profile = variable(context.environment, "USERPROFILE");
      !profile.empty() && (path == "~" || path.starts_with("~/") || path.starts_with("~\\")))
    return profile + path.substr(1);
  const bool has_root = path.starts_with('\\') || path.starts_with('/') || path.find(':') == 1;
  return has_root ? path : formatted("{}\\{}", context.folder, path);
}

bool is_absolute_and_local(const std::string& path) {
  // A second colon names an alternate data stream. Network paths are refused too, because opening a
  // share sends the user's credentials to its server.
  if (path.size() < 3 || path.rfind(':') != 1 || (path[2] != '\\' && path[2] != '/')) return false;
  return !win::full_path(path).starts_with(L"\\\\") &&
         GetDriveTypeW(wide(path.substr(0, 2) + "\\").c_str()) != DRIVE_REMOTE;
}

FileKind kind_of_file(const std::string& path) {
  // Names such as NUL and COM1 are devices in any folder.
  const std::wstring whole = win::full_path(path);
  if (whole.starts_with(LR"(\\.\)")) return FileKind::Other;
  const DWORD attributes = GetFileAttributesW(whole.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return FileKind::Missing;
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::Folder : FileKind::File;
}

void make_folder(const std::string& path) {
  const std::wstring name = wide(path);
  if (CreateDirectoryW(name.c_str(), nullptr) != FALSE) return;
  if (const DWORD error = GetLastError(); error != ERROR_ALREADY_EXISTS)
    throw win::system_error("make the folder " + quote(path), error);
}

bool create_file(const std::string& path, std::string_view content) {
  const std::wstring name = wide(path);
  const DWORD error = write_whole(name, CREATE_NEW, content, false);
  if (error == 0 || error == ERROR_FILE_EXISTS) return error == 0;
  throw win::system_error("write " + quote(path), error);
}

void rename_file(const std::string& from, const std::string& to) {
  const std::wstring old_name = wide(from);
  const std::wstring new_name = wide(to);
  const DWORD error = retry_while_in_use(
      [&] { return MoveFileExW(old_name.c_str(), new_name.c_str(), MOVEFILE_REPLACE_EXISTING); });
  if (error != 0) throw win::system_error("write " + quote(to), error);
}

std::optional<std::string> read_file(const std::string& path, std::size_t limit) {
  const std::wstring name = wide(path);
  const win::KernelHandle file = win::owned(
      CreateFileW(name.c_str(), GENERIC_READ, share_all, nullptr, OPEN_EXISTING, 0, nullptr));
  if (const DWORD error = GetLastError(); !file) {
    if (is_not_found_error(error)) return std::nullopt;
    throw win::system_error("read " + quote(path), error);
  }
  // A pipe tells no size.
  LARGE_INTEGER size{};
  if (GetFileType(file.get()) == FILE_TYPE_DISK) GetFileSizeEx(file.get(), &size);
  std::string content;
  std::array<char, 16384> buffer;
  for (DWORD count = 1; count != 0; content.append(buffer.data(), count)) {
    if (std::max(content.size(), static_cast<std::size_t>(size.QuadPart)) > limit)
      throw Error(Code::TooLarge, formatted("{} has more than {} bytes", quote(path), limit));
    if (ReadFile(file.get(), buffer.data(), static_cast<DWORD>(buffer.size()), &count, nullptr) !=
        FALSE)
      continue;
    if (const DWORD error = GetLastError(); error != ERROR_BROKEN_PIPE)
      throw win::system_error("read " + quote(path), error);
  }
  return content;
}

void replace_file(const std::string& path, std::string_view content, Durability durability) {
  const std::size_t name = path.find_last_of("/\\") + 1;
  const std::wstring draft = wide(formatted("{}.{}.new", path.substr(0, name), path.substr(name)));
  const std::wstring destination = wide(path);
  const bool flush = durability == Durability::SurvivesPowerLoss;
  DWORD error = write_whole(draft, CREATE_ALWAYS, content, flush);
  if (error == 0) {
    const DWORD flags =
        flush ? MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH : MOVEFILE_REPLACE_EXISTING;
    error =
        retry_while_in_use([&] { return MoveFileExW(draft.c_str(), destination.c_str(), flags); });
  }
  if (error == 0) return;
  DeleteFileW(draft.c_str());
  throw win::system_error("write " + quote(path), error, std::string(state_hint));
}

void remove_file(const std::string& path) {
  const std::wstring name = wide(path);
  const DWORD error = retry_while_in_use([&] { return DeleteFileW(name.c_str()); });
  if (error != 0 && !is_not_found_error(error))
    throw win::system_error("remove " + quote(path), error);
}

std::vector<std::string> file_names(const std::string& folder) {
  WIN32_FIND_DATAW entry{};
  const std::wstring pattern = wide(folder + "\\*");
  HANDLE first = FindFirstFileW(pattern.c_str(), &entry);
  if (const DWORD error = GetLastError(); win::as_parameter(first) == -1) {
    if (is_not_found_error(error)) return {};
    throw win::system_error("list " + quote(folder), error);
  }
  const Handle<void, close_listing> listing(first);
  std::vector<std::string> names;
  do {
    if (entry.cFileName[0] != L'.') names.push_back(win::narrow(entry.cFileName));
  } while (FindNextFileW(first, &entry) != FALSE);
  if (const DWORD error = GetLastError(); error != ERROR_NO_MORE_FILES)
    throw win::system_error("list " + quote(folder), error);
  return names;
}

std::unique_ptr<FileLock> lock_file(const std::string& path, Deadline deadline) {
  const std::wstring name = wide(path);
  win::KernelHandle file;
  // The retry also covers a file that is being deleted, which cannot be opened for a moment.
  const DWORD refusal = retry_while_in_use([&] {
    file = win::owned(CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, share_all, nullptr,
                                  OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
    return file ? TRUE : FALSE;
  });
  if (!file) throw win::system_error("open " + quote(path), refusal, std::string(state_hint));
  while (LockFile(file.get(), 0, 0, 1, 0) == FALSE) {
    if (const DWORD error = GetLastError(); error != ERROR_LOCK_VIOLATION)
      throw win::system_error("lock " + quote(path), error, std::string(state_hint));
    if (deadline.passed()) return nullptr;
    deadline.sleep(Duration{1});
  }
  return std::make_unique<HeldLock>(std::move(file));
}

std::string boot_id() {
  // Windows creates this key again at each logon. A service has no such key, so its id is the boot
  // time as computed from the clocks.
  Handle<HKEY__, close_key> key;
  RegOpenKeyExW(HKEY_CURRENT_USER, L"Volatile Environment", 0, KEY_QUERY_VALUE, out(key));
  FILETIME made{};
  if (key && RegQueryInfoKeyW(key.get(), nullptr, nullptr, nullptr, nullptr, nullptr, nullptr,
                              nullptr, nullptr, nullptr, nullptr, &made) == ERROR_SUCCESS) {
    return formatted("{:x}-{:x}", made.dwHighDateTime, made.dwLowDateTime);
  }
  constexpr std::int64_t step = 10'000;
  return std::to_string((wall_time() - static_cast<std::int64_t>(GetTickCount64())) / step);
}

bool append_to_file(const std::string& path, std::string_view content, std::string_view beginning) {
  const auto descriptor = private_descriptor();
  SECURITY_ATTRIBUTES security{sizeof security, descriptor.get(), FALSE};
  const std::wstring name = wide(path);
  const win::KernelHandle file =
      win::owned(CreateFileW(name.c_str(), GENERIC_READ | FILE_APPEND_DATA, share_all, &security,
                             OPEN_ALWAYS, 0, nullptr));
  if (const DWORD error = GetLastError(); !file)
    throw win::system_error("write " + quote(path), error);
  std::string start(beginning.size(), '\0');
  DWORD count = 0;
  ReadFile(file.get(), start.data(), static_cast<DWORD>(start.size()), &count, nullptr);
  if (!beginning.starts_with(start.substr(0, count))) return false;
  if (content.empty() || WriteFile(file.get(), content.data(), static_cast<DWORD>(content.size()),
                                   &count, nullptr) != FALSE)
    return true;
  const DWORD error = GetLastError();
  throw win::system_error("write " + quote(path), error);
}

}  // namespace deskhand
