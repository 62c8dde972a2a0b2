#include "support/process.hpp"

#include <map>

#include "os/windows/spawn.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::test {
namespace {

std::map<std::int64_t, win::KernelHandle> started;

}  // namespace

std::int64_t start_process(const Words& command, const Environment& environment,
                           const std::string& streams) {
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  const auto open = [&](const char* ending) {
    return win::owned(CreateFileW(win::wide(streams + ending).c_str(), GENERIC_READ | GENERIC_WRITE,
                                  FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                  &inherited, OPEN_ALWAYS, 0, nullptr));
  };
  const std::array files{open(".in"), open(".out"), open(".err")};
  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = files[0].get();
  startup.hStdOutput = files[1].get();
  startup.hStdError = files[2].get();
  PROCESS_INFORMATION process{};
  if (CreateProcessW(nullptr, win::wide(win::command_line_for(command)).data(), nullptr, nullptr,
                     TRUE, CREATE_UNICODE_ENVIRONMENT, win::environment_block(environment).data(),
                     nullptr, &startup, &process) == FALSE) {
    throw win::system_error("start " + command.front(), GetLastError());
  }
  CloseHandle(process.hThread);
  started[process.dwProcessId].reset(process.hProcess);
  return process.dwProcessId;
}

int await_process(std::int64_t pid) {
  DWORD code = 0;
  WaitForSingleObject(started.at(pid).get(), INFINITE);
  GetExitCodeProcess(started.at(pid).get(), &code);
  return static_cast<int>(code);
}

void kill_process(std::int64_t pid) {
  const win::KernelHandle process(
      OpenProcess(PROCESS_TERMINATE | SYNCHRONIZE, FALSE, static_cast<DWORD>(pid)));
  if (!process) return;
  TerminateProcess(process.get(), 1);
  WaitForSingleObject(process.get(), INFINITE);
}

void* symbol_in(const std::string& library, const char* name) {
  HMODULE loaded = LoadLibraryExW(win::full_path(library).c_str(), nullptr,
                                  LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_SYSTEM32);
  const FARPROC symbol = loaded == nullptr ? nullptr : GetProcAddress(loaded, name);
  if (symbol == nullptr) throw win::system_error("load " + library, GetLastError());
  return reinterpret_cast<void*>(symbol);
}

std::string rust_system() { return "pc-windows-msvc"; }

}  // namespace deskhand::test
