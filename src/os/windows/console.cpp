// The process's arguments, environment, standard streams, interrupts and exit on Windows.
#include "os/console.hpp"

#include <array>
#include <span>

#include "base/text.hpp"
#include "os/windows/job.hpp"
#include "os/windows/spawn.hpp"
#include "os/windows/user_environment.hpp"
#include "os/windows/win32.hpp"

namespace deskhand {
namespace {

std::atomic<bool> interrupted{false};

BOOL WINAPI note_interrupt(DWORD event) {
  // A second interrupt ends the process at once.
  if (interrupted.exchange(true)) TerminateProcess(GetCurrentProcess(), 1);
  // After a close, logoff or shutdown event, Windows ends the process as soon as this handler
  // returns. The sleep gives the command time to finish.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(3000);
  return TRUE;
}

bool is_console(HANDLE stream) {
  DWORD mode = 0;
  return GetConsoleMode(stream, &mode) != FALSE;
}

std::string read_once() {
  HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  constexpr DWORD max_count = 16384;
  DWORD count = 0;
  if (is_console(input)) {
    std::wstring units(max_count, L'\0');
    // Ctrl+C ends a read with no text, but that is not the end of the input.
    do {
      SetLastError(0);
      if (ReadConsoleW(input, units.data(), max_count, &count, nullptr) == FALSE) return {};
    } while (count == 0 && GetLastError() == ERROR_OPERATION_ABORTED);
    // Ctrl+Z at the start of a line is the end of a console's input.
    return units.front() == L'\x1A' ? "" : win::narrow({units.data(), count});
  }
  std::string bytes(max_count, '\0');
  // On a pipe, a read of 0 bytes only means that the writer wrote 0 bytes. The end of a pipe is
  // reported as an error.
  while (ReadFile(input, bytes.data(), max_count, &count, nullptr) != FALSE && count == 0 &&
         GetFileType(input) == FILE_TYPE_PIPE) {
  }
  bytes.resize(count);
  return bytes;
}

void free_environment(wchar_t* block) { FreeEnvironmentStringsW(block); }

}  // namespace

std::vector<std::string> process_arguments(int /*count*/, char** /*values*/) {
  return win::words_of_command_line(GetCommandLineW());
}

std::string environment_key(const std::string& name) { return win::variable_name(win::wide(name)); }

Context process_context() {
  Context context;
  const Handle<wchar_t, free_environment> block(GetEnvironmentStringsW());
  context.environment = win::parse_environment_block(block.get());
  std::wstring folder(GetCurrentDirectoryW(0, nullptr), L'\0');
  folder.resize(GetCurrentDirectoryW(static_cast<DWORD>(folder.size()), folder.data()));
  context.folder = win::narrow(folder);
  context.caller_pid = GetCurrentProcessId();
  // The platform follows this window's owners to find the caller's terminal.
  context.caller_window = static_cast<std::uint32_t>(win::as_parameter(GetConsoleWindow()));
  return context;
}

bool write_to(Stream stream, std::string_view text) {
  HANDLE output = GetStdHandle(stream == Stream::Output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
  const bool to_console = is_console(output);
  while (!text.empty()) {
    DWORD written = 0;
    if (to_console) {
      const std::string_view part = slice(text, 0, 8192);
      const std::wstring units = win::wide(part);
      if (WriteConsoleW(output, units.data(), static_cast<DWORD>(units.size()), &written,
                        nullptr) == FALSE)
        return false;
      written = static_cast<DWORD>(part.size());
    } else if (WriteFile(output, text.data(), static_cast<DWORD>(text.size()), &written, nullptr) ==
               FALSE) {
      return false;
    }
    // A non-blocking pipe accepts no bytes while it is full.
    if (written == 0) Sleep(1);
    text.remove_prefix(written);
  }
  return true;
}

std::string read_input(const std::atomic<bool>& stop) {
  // The read runs in a job, because neither a pipe nor a console can be read with a timeout.
  const auto bytes = std::make_shared<std::string>();
  win::Job job([bytes](win::Heartbeat&) { *bytes = read_once(); });
  while (!job.wait_for(Duration{250})) {
    if (stop) return {};
  }
  return *bytes;
}

void end_process(int exit_code) {
  // Wine 10 can deadlock a process that ends while its threads are in COM calls, as they are while
  // they release a tree. The threads therefore get more time on Wine.
  const bool is_wine = GetProcAddress(GetModuleHandleW(L"ntdll"), "wine_get_version") != nullptr;
  // If threads are still running, the process is terminated. An ordinary exit would kill them and
  // then unload UI Automation, which can wait forever for a lock that one of them held.
  if (!win::await_jobs(Duration{is_wine ? 2000 : 100}))
    TerminateProcess(GetCurrentProcess(), static_cast<UINT>(exit_code));
  std::exit(exit_code);
}

const std::atomic<bool>& catch_interrupts() {
  SetConsoleCtrlHandler(note_interrupt, TRUE);
  return interrupted;
}

}  // namespace deskhand
