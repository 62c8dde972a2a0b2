#include "os/windows/processes.hpp"

#include <array>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "os/windows/delay_load.hpp"
#include "os/windows/spawn.hpp"
#include "os/windows/win32.hpp"

// After windows.h.
#include <sddl.h>
#include <winternl.h>

namespace deskhand::win {
namespace {

constexpr DWORD max_path_length = 32768;

KernelHandle open_process(std::int64_t pid) {
  return KernelHandle(
      OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, static_cast<DWORD>(pid)));
}

/// The result of GetTokenInformation for a user or an integrity label. Windows stores the SID that
/// `value` points to right after it.
template <typename Value>
struct TokenInformation {
  Value value{};
  std::array<BYTE, SECURITY_MAX_SID_SIZE> sid{};
  bool known = false;

  TokenInformation(HANDLE process, TOKEN_INFORMATION_CLASS what) {
    KernelHandle token;
    OpenProcessToken(process, TOKEN_QUERY, out(token));
    const DWORD room = sizeof value + sizeof sid;
    DWORD size = 0;
    known = token && GetTokenInformation(token.get(), what, this, room, &size) != FALSE;
  }
};

std::optional<DWORD> integrity_of(HANDLE process) {
  const TokenInformation<TOKEN_MANDATORY_LABEL> label(process, TokenIntegrityLevel);
  if (!label.known) return std::nullopt;
  return *GetSidSubAuthority(label.value.Label.Sid,
                             *GetSidSubAuthorityCount(label.value.Label.Sid) - 1U);
}

/// Stands for PROCESS_BASIC_INFORMATION, because the headers give its last field different names.
struct BasicInformation {
  ULONG_PTR exit_status = 0;
  const PEB* environment_block = nullptr;
  std::array<ULONG_PTR, 3> unused{};
  ULONG_PTR parent = 0;

  explicit BasicInformation(HANDLE process) {
    NtQueryInformationProcess(process, ProcessBasicInformation, this, sizeof *this, nullptr);
  }
};

/// A 32-bit process has a 64-bit environment block too, so one layout serves both.
std::wstring read_command_line(HANDLE process) {
  const auto read = [&](const void* source, void* target, std::size_t size) {
    return ReadProcessMemory(process, source, target, size, nullptr) != FALSE;
  };
  PEB block{};
  RTL_USER_PROCESS_PARAMETERS parameters{};
  if (!read(BasicInformation(process).environment_block, &block, sizeof block) ||
      !read(block.ProcessParameters, &parameters, sizeof parameters))
    return {};
  std::wstring line(parameters.CommandLine.Length / sizeof(wchar_t), L'\0');
  if (!read(parameters.CommandLine.Buffer, line.data(), line.size() * sizeof(wchar_t))) return {};
  return line;
}

}  // namespace

std::uint64_t start_time_of(HANDLE process) {
  FILETIME start{};
  FILETIME unused{};
  GetProcessTimes(process, &start, &unused, &unused, &unused);
  return (std::uint64_t{start.dwHighDateTime} << 32U) | start.dwLowDateTime;
}

std::optional<ProcessInfo> process_info(std::int64_t pid) {
  const KernelHandle process = open_process(pid);
  if (!process) {
    return GetLastError() == ERROR_ACCESS_DENIED ? std::optional(ProcessInfo{.id = {pid}})
                                                 : std::nullopt;
  }
  // A process that has ended can still be opened as long as anyone holds a handle to it.
  DWORD exit_code = 0;
  if (GetExitCodeProcess(process.get(), &exit_code) == FALSE || exit_code != STILL_ACTIVE)
    return std::nullopt;
  // A process may also have exited with the code STILL_ACTIVE, so its handle is tested too.
  const KernelHandle waitable(OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(pid)));
  if (waitable && WaitForSingleObject(waitable.get(), 0) == WAIT_OBJECT_0) return std::nullopt;
  const std::uint64_t ticks = start_time_of(process.get());
  std::wstring path(max_path_length, L'\0');
  DWORD length = max_path_length;
  path.resize(QueryFullProcessImageNameW(process.get(), 0, path.data(), &length) == FALSE ? 0
                                                                                          : length);
  constexpr std::int64_t from_1601_to_1970 = 11'644'473'600'000;
  return ProcessInfo{.id = {pid, ticks},
                     .parent = static_cast<std::int64_t>(BasicInformation(process.get()).parent),
                     .name = narrow(path.substr(path.rfind(L'\\') + 1)),
                     .started_at = static_cast<std::int64_t>(ticks / 10'000) - from_1601_to_1970};
}

std::vector<std::string> command_of(const ProcessId& process) {
  const KernelHandle handle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ, FALSE,
                                        static_cast<DWORD>(process.pid)));
  if (!handle || start_time_of(handle.get()) != process.start) return {};
  const std::wstring line = read_command_line(handle.get());
  return line.empty() ? std::vector<std::string>() : words_of_command_line(line.c_str());
}

std::string package_app_id_of(std::int64_t pid) {
  // MinGW 10 has no header for this function.
  static auto* const get_id = load_function<LONG WINAPI(HANDLE, UINT32*, wchar_t*)>(
      "kernel32.dll", "GetApplicationUserModelId");
  const KernelHandle process = open_process(pid);
  std::array<wchar_t, 256> id{};
  auto length = static_cast<UINT32>(id.size());
  return process && get_id(process.get(), &length, id.data()) == ERROR_SUCCESS ? narrow(id.data())
                                                                               : "";
}

std::vector<std::int64_t> ancestry_of(std::int64_t pid) {
  constexpr std::size_t max_generations = 64;
  std::vector<std::int64_t> ancestry{pid};
  for (auto child = process_info(pid);
       child && child->parent != 0 && ancestry.size() < max_generations;) {
    std::optional<ProcessInfo> parent = process_info(child->parent);
    // Windows keeps the parent's id after the parent has ended, so the id may now belong to a
    // younger process.
    if (parent && parent->id.start > child->id.start) break;
    ancestry.push_back(child->parent);
    child = std::move(parent);
  }
  return ancestry;
}

bool is_access_denied(std::int64_t pid) {
  const KernelHandle process = open_process(pid);
  if (!process) return GetLastError() == ERROR_ACCESS_DENIED;
  // If the token cannot even be queried, the process belongs to another user or is elevated.
  const std::optional<DWORD> theirs = integrity_of(process.get());
  if (!theirs) return process_info(pid).has_value();
  return *theirs > integrity_of(GetCurrentProcess()).value_or(0);
}

bool is_elevated() {
  return integrity_of(GetCurrentProcess()).value_or(0) >= SECURITY_MANDATORY_HIGH_RID;
}

std::string user_sid() {
  const TokenInformation<TOKEN_USER> user(GetCurrentProcess(), TokenUser);
  Handle<wchar_t, free_local> text;
  if (user.known) ConvertSidToStringSidW(user.value.User.Sid, out(text));
  if (!text) throw system_error("learn which user this is", GetLastError());
  return narrow(text.get());
}

std::string security_context_of(std::int64_t pid) {
  const KernelHandle process = open_process(pid);
  const TokenInformation<TOKEN_USER> user(process.get(), TokenUser);
  DWORD session = 0;
  if (!user.known || ProcessIdToSessionId(static_cast<DWORD>(pid), &session) == FALSE) return {};
  const std::string_view sid(static_cast<const char*>(user.value.User.Sid),
                             GetLengthSid(user.value.User.Sid));
  return formatted(
      "{:016x}",
      Hasher().add(sid).add(session).add(integrity_of(process.get()).value_or(0)).digest());
}

}  // namespace deskhand::win
