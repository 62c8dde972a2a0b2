#include "os/windows/spawn.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "os/windows/job.hpp"
#include "os/windows/process_family.hpp"
#include "os/windows/pseudo_console.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::win {
namespace {

/// Quotes one argument. In a command line, backslashes are literal except in front of a quote.
std::string quoted_argument(const std::string& word) {
  if (!word.empty() && word.find_first_of(" \t\n\v\"") == std::string::npos) return word;
  std::string quoted = "\"";
  std::size_t backslashes = 0;
  for (const char byte : word) {
    if (byte == '"') quoted.append(backslashes + 1, '\\');
    backslashes = byte == '\\' ? backslashes + 1 : 0;
    quoted += byte;
  }
  return quoted.append(backslashes, '\\') + '"';
}

/// Returns `path` with the first extension under which a file exists. The test uses the attributes,
/// because a Store app's alias cannot be opened as a file.
std::optional<std::string> program_at(const std::string& path) {
  for (const char* ending : {".exe", ".com", "", ".bat", ".cmd"}) {
    const DWORD attributes = GetFileAttributesW(wide(path + ending).c_str());
    const bool has_ending =
        *ending != 0 || path.find('.', path.find_last_of("/\\")) != std::string::npos;
    if (has_ending && attributes != INVALID_FILE_ATTRIBUTES &&
        (attributes & FILE_ATTRIBUTE_DIRECTORY) == 0)
      return path + ending;
  }
  return std::nullopt;
}

std::string without_quotes(std::string_view text) {
  std::string bare(text);
  std::erase(bare, '"');
  return bare;
}

std::optional<std::string> registered_program(const std::string& program) {
  const std::wstring key =
      wide(formatted(R"(Software\Microsoft\Windows\CurrentVersion\App Paths\{}{})", program,
                     lower_case(program).ends_with(".exe") ? "" : ".exe"));
  for (HKEY root : {HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE}) {
    std::array<wchar_t, 2048> path{};
    DWORD size = sizeof path;
    if (RegGetValueW(root, key.c_str(), nullptr, RRF_RT_REG_SZ, nullptr, path.data(), &size) ==
        ERROR_SUCCESS) {
      return program_at(without_quotes(narrow(path.data())));
    }
  }
  return std::nullopt;
}

bool is_console_program(const std::string& path) {
  // SHGetFileInfoW needs COM, so it runs in a job. It reports no type for a Store app's alias. An
  // unknown program counts as a console program, because a console does no harm to the others.
  const auto type = std::make_shared<DWORD_PTR>();
  Job job([type, name = wide(path)](Heartbeat&) {
    SHFILEINFOW unused{};
    *type = SHGetFileInfoW(name.c_str(), 0, &unused, sizeof unused, SHGFI_EXETYPE);
  });
  return !job.wait_for(unresponsive_after) || *type == IMAGE_NT_SIGNATURE || *type == 0;
}

std::string runnable_path(const std::string& program, const Context& context) {
  const std::optional<std::string> path = find_program(program, context);
  if (!path) {
    throw Error(Code::NotFound,
                formatted("there is no program {}", quote(elide_middle(program, 200))),
                "give its full path, or install it");
  }
  // Windows would run a batch file through cmd.exe, which reads the arguments as commands. Trailing
  // dots and spaces are removed before the test, because Windows ignores them.
  const std::string name = lower_case(path->substr(0, path->find_last_not_of(". ") + 1));
  if (name.ends_with(".bat") || name.ends_with(".cmd")) {
    throw Error(Code::BadArgument,
                formatted("{} is a batch file, and launch uses no shell", quote(*path)),
                "if you trust its arguments, write `launch cmd /c FILE`");
  }
  return *path;
}

KernelHandle inheritable_file(const std::string& path, DWORD access, DWORD disposition) {
  SECURITY_ATTRIBUTES security{sizeof security, nullptr, TRUE};
  const std::wstring name = wide(path);
  KernelHandle file = owned(CreateFileW(name.c_str(), access,
                                        FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                        &security, disposition, FILE_ATTRIBUTE_NORMAL, nullptr));
  if (const DWORD error = GetLastError(); !file) throw system_error("open " + quote(path), error);
  return file;
}

void delete_attributes(LPPROC_THREAD_ATTRIBUTE_LIST list) { DeleteProcThreadAttributeList(list); }

class StartedProcess : public Child {
 public:
  /// Takes a process that was started suspended, and lets it run.
  explicit StartedProcess(const PROCESS_INFORMATION& started)
      : process_(started.hProcess), pid_(started.dwProcessId), family_(started.hProcess) {
    ResumeThread(started.hThread);
    CloseHandle(started.hThread);
  }

  std::int64_t pid() const override { return pid_; }

  std::optional<int> exit_code() override {
    DWORD code = 0;
    if (WaitForSingleObject(process_.get(), 0) != WAIT_OBJECT_0) return std::nullopt;
    if (GetExitCodeProcess(process_.get(), &code) == FALSE)
      throw system_error("learn how the program ended", GetLastError());
    // explorer.exe exits with 1 after it has successfully passed its request to the running shell.
    return code == 1 && is_explorer ? 0 : static_cast<int>(code);
  }

  bool includes(const ProcessId& process) override { return family_.includes(process); }
  bool is_shown_in(const Window& window) override {
    return std::ranges::any_of(pseudo_consoles(), [&](const PseudoConsole& console) {
      return static_cast<std::uint32_t>(as_parameter(console.terminal)) == window.window_handle &&
             family_.includes({console.pid});
    });
  }
  std::vector<CommandWords> running_commands() override { return family_.running_commands(); }

  void kill() override { TerminateProcess(process_.get(), 1); }

  bool is_explorer = false;

 private:
  KernelHandle process_;
  std::int64_t pid_;
  ProcessFamily family_;
};

}  // namespace

std::vector<std::string> words_of_command_line(const wchar_t* line) {
  int count = 0;
  const Handle<wchar_t*, free_words> values(CommandLineToArgvW(line, &count));
  std::vector<std::string> words;
  words.reserve(static_cast<std::size_t>(count));
  for (int index = 0; index < count; ++index) words.push_back(narrow(values.get()[index]));
  return words;
}

std::string command_line_for(const std::vector<std::string>& words) {
  std::vector<std::string> parts;
  for (const std::string& word : words) {
    if (word.find('\0') != std::string::npos)
      throw Error(Code::BadArgument, "a program's arguments cannot hold a NUL character");
    parts.push_back(quoted_argument(word));
  }
  return join(parts, " ");
}

std::wstring environment_block(const Environment& environment) {
  std::wstring block;
  for (const auto& [name, value] : environment)
    block += wide(formatted("{}={}", name, value)) + L'\0';
  return block + L'\0';
}

std::optional<std::string> find_program(const std::string& program, const Context& context) {
  if (program.find_first_of("/\\:") != std::string::npos)
    return program_at(absolute_path(context, program));
  // The current folder is not searched, because it may hold untrusted files.
  const std::string system = variable(context.environment, "SYSTEMROOT");
  const std::string folders = formatted(R"({};{}\System32;{};{}\Microsoft\WindowsApps)",
                                        variable(context.environment, "PATH"), system, system,
                                        variable(context.environment, "LOCALAPPDATA"));
  for (const std::string_view entry : split(folders, ';')) {
    const std::string folder = without_quotes(entry);
    if (folder.find(':') != 1 && !folder.starts_with("\\\\")) continue;
    if (auto path = program_at(formatted("{}\\{}", folder, program))) return path;
  }
  return registered_program(program);
}

bool is_program(const std::string& program, const Context& context) {
  const auto can_run = [](const std::string& path) {
    const std::string name = lower_case(path);
    const auto has_ending = [&](const char* ending) { return name.ends_with(ending); };
    DWORD type = 0;
    return std::ranges::any_of(std::array{".exe", ".com", ".bat", ".cmd"}, has_ending) ||
           GetBinaryTypeW(wide(path).c_str(), &type) != FALSE;
  };
  // The path of a document never means a program beside it, such as "report.pdf.exe".
  const std::size_t slash = program.find_last_of("/\\");
  const std::string given = absolute_path(context, program);
  if (slash != std::string::npos && program.find('.', slash) != std::string::npos &&
      kind_of_file(given) == FileKind::File)
    return can_run(given);
  const std::optional<std::string> path = find_program(program, context);
  return path && can_run(*path);
}

std::unique_ptr<Child> spawn(const LaunchRequest& request, const Context& context) {
  std::string path = runnable_path(request.program, context);
  std::ranges::replace(path, '/', '\\');
  std::vector<std::string> words = request.arguments;
  words.insert(words.begin(), path);
  std::wstring line = wide(command_line_for(words));
  constexpr std::size_t max_line_length = 32766;
  if (line.size() > max_line_length)
    throw Error(Code::TooLarge,
                formatted("a command line has at most {} characters on Windows", max_line_length));

  const KernelHandle input = inheritable_file("NUL", GENERIC_READ, OPEN_EXISTING);
  const KernelHandle log =
      inheritable_file(request.log_path, FILE_APPEND_DATA | SYNCHRONIZE, OPEN_ALWAYS);
  std::array handles{input.get(), log.get()};
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> room(size);
  auto* const list = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data());
  if (InitializeProcThreadAttributeList(list, 1, 0, &size) == FALSE)
    throw system_error("prepare to start a program", GetLastError());
  const Handle<_PROC_THREAD_ATTRIBUTE_LIST, delete_attributes> attributes(list);
  // Without this list the child would inherit an MCP client's pipes, and hold them open.
  if (UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                static_cast<void*>(handles.data()), sizeof handles, nullptr,
                                nullptr) == FALSE) {
    throw system_error("prepare to start a program", GetLastError());
  }

  // A console program without arguments is taken to be an interactive shell, which needs its own
  // console window.
  const bool is_shell = request.arguments.empty() && is_console_program(path);
  STARTUPINFOEXW startup{};
  startup.StartupInfo.cb = sizeof startup;
  startup.lpAttributeList = is_shell ? nullptr : list;
  if (!is_shell) {
    startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    startup.StartupInfo.hStdInput = input.get();
    startup.StartupInfo.hStdOutput = startup.StartupInfo.hStdError = log.get();
  }
  const DWORD flags =
      CREATE_UNICODE_ENVIRONMENT | CREATE_SUSPENDED |
      (is_shell ? CREATE_NEW_CONSOLE : CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT);
  Environment variables = context.environment;
  for (const auto& [name, value] : request.variables) variables[variable_name(wide(name))] = value;
  std::wstring environment = environment_block(variables);
  const std::wstring program = wide(path);
  const std::wstring folder = full_path(request.folder.empty() ? context.folder : request.folder);
  PROCESS_INFORMATION started{};
  const auto start = [&](DWORD more) {
    return CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, is_shell ? FALSE : TRUE,
                          flags | more, environment.data(), folder.c_str(), &startup.StartupInfo,
                          &started) != FALSE;
  };
  // An MCP client may end every process in its job object when it quits, so the child leaves that
  // job. If the job forbids leaving, the child is started inside it.
  if (!start(CREATE_BREAKAWAY_FROM_JOB) && (GetLastError() != ERROR_ACCESS_DENIED || !start(0))) {
    const DWORD error = GetLastError();
    throw system_error("start " + quote(path), error,
                       error == elevation_required
                           ? "it needs an administrator: run deskhand as one"
                           : "check that the file is a program for this version of Windows");
  }
  auto child = std::make_unique<StartedProcess>(started);
  child->is_explorer = lower_case(path).ends_with("\\explorer.exe");
  return child;
}

}  // namespace deskhand::win
