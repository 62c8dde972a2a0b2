#include "platform/linux/applications/lookup.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <csignal>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/record_file.hpp"
#include "base/text.hpp"
#include "os/posix/posix.hpp"
#include "os/posix/spawn.hpp"
#include "platform/linux/applications/desktop_entries.hpp"

namespace deskhand {
namespace {

/// The next two arguments are a question and its subject. Descriptor 3 takes the answer.
constexpr const char* lookup_flag = "--look-up-applications";
constexpr std::string_view lookup_format = "deskhand-applications";

std::vector<App> answer_lookup(const std::string& question, const std::string& subject) {
  if (question == "menu") return menu_entries();
  const std::optional<App> app =
      default_entry(question == "uri" ? Opening::Kind::Uri : Opening::Kind::Document, subject);
  return app ? std::vector{*app} : std::vector<App>();
}

std::vector<App> ask_lookup_helper(const Context& context, const std::string& question,
                                   const std::string& subject, Deadline deadline) {
  // The program of a library's process is the host, which has no helper.
  if (context.is_embedded) return answer_lookup(question, subject);
  const Descriptor file(memfd_create("applications", MFD_CLOEXEC));
  if (!file) throw system_error("look up the applications", errno);
  Spawned helper({.command = {"/proc/self/exe", lookup_flag, question, subject},
                  .environment = context.environment,
                  .log_path = "/dev/null",
                  .third_descriptor = file.get()});
  while (!helper.exit_code()) {
    if (deadline.passed() || deadline.cancelled()) kill(static_cast<pid_t>(helper.pid()), SIGKILL);
    deadline.check();
    deadline.sleep(Duration{2});
  }
  std::string content;
  for (lseek(file.get(), 0, SEEK_SET); read_some(file.get(), content) > 0;) {
  }
  std::optional<RecordReader> reader = RecordReader::open(content, lookup_format, 1);
  if (!reader) {
    throw Error(
        Code::Unsupported, "deskhand could not look up the installed applications",
        "install GLib (on Debian: libglib2.0-0), or give `launch` a program's name or path");
  }
  std::vector<App> apps;
  while (!reader->next().empty())
    apps.push_back({reader->text(), reader->text(), reader->text(), reader->text()});
  return apps;
}

}  // namespace

std::vector<App> look_up_menu(const Context& context, Deadline deadline) {
  return ask_lookup_helper(context, "menu", "", deadline);
}

Opening look_up_opening(const Context& context, Opening::Kind kind, const std::string& target,
                        Deadline deadline) {
  const std::vector<App> apps =
      ask_lookup_helper(context, kind == Opening::Kind::Uri ? "uri" : "document", target, deadline);
  if (!apps.empty()) return {kind, target, apps.front()};
  throw Error(Code::NotFound,
              formatted("no application with a window opens {}", quote(elide_middle(target, 200))),
              "launch a program, with the document or the URI as its argument");
}

std::optional<int> run_lookup_helper(const std::vector<std::string>& arguments) {
  if (arguments.size() != 3 || arguments[0] != lookup_flag) return std::nullopt;
  constexpr int answer_descriptor = 3;
  try {
    RecordWriter writer(lookup_format, 1);
    for (const App& app : answer_lookup(arguments[1], arguments[2]))
      writer.begin("app").text(app.name).text(app.id).text(app.program).text(app.location);
    return write_all(answer_descriptor, std::move(writer).finish()) ? 0 : 1;
  } catch (const Error&) {
    return 1;
  }
}

}  // namespace deskhand
