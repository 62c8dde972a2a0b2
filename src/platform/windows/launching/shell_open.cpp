#include "platform/windows/launching/shell_open.hpp"

#include <array>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "os/own_program.hpp"
#include "os/windows/process_family.hpp"
#include "os/windows/processes.hpp"
#include "os/windows/spawn.hpp"
#include "platform/windows/launching/scripts.hpp"
#include "platform/windows/launching/start_menu.hpp"

namespace deskhand::win {
namespace {

/// The process that the shell started. If the shell passed the request to a running program, there
/// is no such process, and this child counts as having ended well.
class OpenedProcess : public Child {
 public:
  OpenedProcess(std::unique_ptr<Child> helper, std::int64_t pid)
      : helper_(std::move(helper)), pid_(pid) {
    const std::optional<ProcessInfo> info = process_info(pid);
    if (!info) return;
    process_ = info->id;
    // explorer.exe exits with 1 after it has successfully passed its request to the running shell.
    if (lower_case(info->name) != "explorer.exe") watch_ = watch_exit_of(process_);
  }

  std::int64_t pid() const override { return pid_; }

  std::optional<int> exit_code() override {
    if (!watch_) return 0;
    const std::optional<ProcessEnd> end = watch_->end();
    return end ? std::optional(end->exit_code.value_or(unknown_exit_code)) : std::nullopt;
  }

  /// A Store app is started by the system, and is therefore no descendant of the helper.
  bool includes(const ProcessId& process) override {
    return process == process_ || helper_->includes(process);
  }
  bool is_shown_in(const Window& window) override { return helper_->is_shown_in(window); }
  std::vector<CommandWords> running_commands() override { return helper_->running_commands(); }

  void kill() override {
    throw Error(Code::Internal, "a program that the shell has opened may be the user's own");
  }

 private:
  std::unique_ptr<Child> helper_;
  std::int64_t pid_;
  ProcessId process_;
  std::unique_ptr<ExitWatch> watch_;
};

/// In the library this process is another program, and deskhand.exe is installed beside the
/// library.
std::string helper_program(const Context& context) {
  if (!context.is_embedded) return own_program_path();
  HMODULE library = nullptr;
  GetModuleHandleExA(
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
      shell_open_flag, &library);
  std::array<wchar_t, 2048> units{};
  GetModuleFileNameW(library, units.data(), static_cast<DWORD>(units.size()));
  const std::string path = narrow(units.data());
  std::string program = path.substr(0, path.rfind('\\') + 1) + "deskhand.exe";
  if (kind_of_file(program) == FileKind::File) return program;
  throw Error(Code::Unsupported,
              "the library needs deskhand.exe to open an application, a document or a URI",
              formatted("put it at {}, or launch a program by its path", quote(program)));
}

}  // namespace

int run_shell_open(const std::string& target, const std::vector<std::string>& arguments) {
  CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
  const std::wstring file = wide(target);
  const std::wstring parameters = wide(command_line_for(arguments));
  SHELLEXECUTEINFOW request{};
  request.cbSize = sizeof request;
  request.fMask = SEE_MASK_NOASYNC | SEE_MASK_NOCLOSEPROCESS | SEE_MASK_FLAG_NO_UI;
  request.lpFile = file.c_str();
  request.lpParameters = arguments.empty() ? nullptr : parameters.c_str();
  request.nShow = SW_SHOWNORMAL;
  if (ShellExecuteExW(&request) == FALSE) {
    const DWORD error = GetLastError();
    return static_cast<int>(error == 0 ? E_FAIL : HRESULT_FROM_WIN32(error));
  }
  const KernelHandle process(request.hProcess);
  return process ? static_cast<int>(GetProcessId(process.get())) : 0;
}

std::unique_ptr<Child> open_through_shell(const LaunchRequest& request, const Context& context,
                                          Deadline deadline) {
  const Opening& opening = request.opening.value();
  require_no_script(opening, !request.arguments.empty());
  if (!request.variables.empty() && is_store_app(opening.app)) {
    throw Error(Code::Unsupported, "Windows starts a Store app itself, with the user's variables",
                "leave out --env");
  }
  LaunchRequest helping = request;
  helping.program = helper_program(context);
  helping.arguments.insert(helping.arguments.begin(), {shell_open_flag, opening.target});
  std::unique_ptr<Child> helper = spawn(helping, context);
  std::optional<int> result;
  try {
    while (!(result = helper->exit_code())) {
      deadline.check();
      deadline.sleep(Duration{5});
    }
  } catch (const Error& error) {
    throw Error(error.code, formatted("Windows is still opening {}", quote(request.program)),
                "Windows may be asking a question first: see `windows`")
        .after_delivery();
  }
  if (*result < 0) {
    const auto code = static_cast<DWORD>(*result);
    throw system_error("open " + quote(request.program),
                       HRESULT_FACILITY(code) == FACILITY_WIN32 ? HRESULT_CODE(code) : code);
  }
  return std::make_unique<OpenedProcess>(std::move(helper), *result);
}

}  // namespace deskhand::win
