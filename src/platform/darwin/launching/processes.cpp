#include "platform/darwin/launching/processes.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "os/darwin/frameworks/import.hpp"
#include "os/darwin/responsibility.hpp"
#include "os/files.hpp"
#include "os/posix/spawn.hpp"
#include "os/posix/system.hpp"
#include "platform/chromium.hpp"
#include "platform/darwin/launching/applications.hpp"

namespace deskhand::mac {
namespace {

class SpawnedChild : public Child {
 public:
  explicit SpawnedChild(const SpawnRequest& request) : spawned_(request) {}

  std::int64_t pid() const override { return spawned_.pid(); }
  std::optional<int> exit_code() override { return spawned_.exit_code(); }
  // The child leads a session, in which its descendants stay after it has ended.
  bool includes(const ProcessId& process) override {
    return std::ranges::any_of(lineage_of(process.pid), [&](const ProcessRecord& ancestor) {
      return getsid(static_cast<pid_t>(ancestor.id.pid)) == pid();
    });
  }
  void kill() override {
    if (!exit_code()) ::kill(static_cast<pid_t>(pid()), SIGKILL);
  }

 private:
  Spawned spawned_;
};

class MacProcesses : public Processes {
 public:
  explicit MacProcesses(const Context& context)
      : context_(context), callers_(lineage_of(context.caller_pid)) {
    // Under tmux the terminal is no ancestor, but it is still the responsible program.
    if (const std::optional<ProcessRecord> responsible = responsible_for(context.caller_pid))
      callers_.push_back(*responsible);
  }

  std::unique_ptr<Child> launch(const LaunchRequest& request, Deadline /*deadline*/) override {
    SpawnRequest spawn{.command = request.opening ? command_to_open(request, *request.opening)
                                                  : command_to_run(request),
                       .environment = context_.environment,
                       .folder = request.folder.empty() ? context_.folder : request.folder,
                       .log_path = request.log_path};
    for (const auto& [name, value] : request.variables) spawn.environment[name] = value;
    return std::make_unique<SpawnedChild>(spawn);
  }

  // Most disks ignore case, and "Mail" must not mean /usr/bin/mail.
  bool is_program(const std::string& name) override {
    const std::string path = path_of(name);
    return !path.empty() &&
           (name.find('/') != std::string::npos ||
            std::ranges::count(file_names(path.substr(0, path.rfind('/') + 1)), name) > 0);
  }
  std::vector<App> installed_apps(Deadline /*deadline*/) override {
    return installed_bundles(context_.environment);
  }
  Opening opening_of(Opening::Kind kind, const std::string& target,
                     Deadline /*deadline*/) override {
    return default_opening(kind, target);
  }

  // Gatekeeper may run a downloaded application from a copy in another folder.
  bool has_app_id(const Window& window, const App& app) override {
    const std::optional<ProcessRecord> process = process_record(window.process.pid);
    const std::string bundle = bundle_around(app.program);
    return process && !bundle.empty() &&
           process->path.ends_with(app.program.substr(bundle.rfind('/')));
  }

  LaunchRequest test_dialog(const std::string& title) override {
    return {
        osascript_program,
        {"-e", "on run given", "-e",
         R"(text returned of (display dialog "Text" default answer "" buttons {"OK"} default button 1 with title (item 1 of given)))",
         "-e", "end run", title}};
  }

  bool is_running(const ProcessId& process) override { return is_still_running(process); }

  std::unique_ptr<ExitWatch> watch_exit(const ProcessId& process) override {
    std::unique_ptr<ExitWatch> watch = watch_exit_of(process.pid);
    // The pid may have gone to another process before the watch began.
    if (!is_still_running(process)) watch.reset();
    return watch;
  }

  CommandWords command_of(const ProcessId& process) override {
    return is_still_running(process) ? arguments_of(process.pid) : CommandWords();
  }

  void kill(const Window& window, Deadline /*deadline*/) override {
    if (is_still_running(window.process) &&
        ::kill(static_cast<pid_t>(window.process.pid), SIGKILL) != 0)
      throw system_error("end the program", errno);
  }

  bool is_callers(const Window& window) override {
    return std::ranges::find(callers_, window.process, &ProcessRecord::id) != callers_.end();
  }

 private:
  std::string path_of(const std::string& program) const {
    const std::string path =
        find_program(program, context_.environment, context_.folder).value_or("");
    return access(path.c_str(), X_OK) == 0 ? path : "";
  }

  CommandWords command_to_run(const LaunchRequest& request) const {
    const std::string path = path_of(request.program);
    CommandWords words = request.arguments;
    if (is_built_on_chromium(path)) insert_chromium_flags(words);
    // A relative path starts at the caller's folder, even if the program runs in another folder.
    words.insert(words.begin(), request.program.find('/') == std::string::npos || path.empty()
                                    ? request.program
                                    : path);
    return words;
  }

  /// `open` starts an application as the Dock does, so the application gets none of the caller's
  /// permissions. It passes on its own environment.
  CommandWords command_to_open(const LaunchRequest& request, const Opening& opening) const {
    CommandWords words{open_program,     "-a",       opening.app.location, "--stdout",
                       request.log_path, "--stderr", request.log_path};
    CommandWords arguments;
    // Applications take their documents and addresses through an event, and not as arguments.
    const auto is_address = [](const std::string& argument) {
      return !argument.starts_with('-') && argument.find("://") != std::string::npos;
    };
    const bool has_only_documents =
        std::ranges::all_of(request.arguments, [&](const std::string& argument) {
          return is_address(argument) ||
                 kind_of_file(absolute_path(context_, argument)) != FileKind::Missing;
        });
    for (const std::string& argument : request.arguments)
      (has_only_documents ? words : arguments)
          .push_back(has_only_documents && !is_address(argument) ? absolute_path(context_, argument)
                                                                 : argument);
    if (opening.kind == Opening::Kind::Uri) words.emplace_back("-u");
    if (opening.has_content()) words.push_back(opening.target);
    // Only a new instance gets arguments and variables.
    if (!arguments.empty() || !request.variables.empty()) words.insert(words.begin() + 1, "-n");
    if (is_built_on_chromium(opening.app.program)) insert_chromium_flags(arguments);
    if (!arguments.empty()) words.emplace_back("--args");
    words.insert(words.end(), arguments.begin(), arguments.end());
    return words;
  }

  const Context& context_;
  std::vector<ProcessRecord> callers_;
};

}  // namespace

std::unique_ptr<Processes> make_processes(const Context& context) {
  return std::make_unique<MacProcesses>(context);
}

bool is_still_running(const ProcessId& process) {
  const std::optional<ProcessRecord> now = process_record(process.pid);
  return now && now->id == process;
}

}  // namespace deskhand::mac
