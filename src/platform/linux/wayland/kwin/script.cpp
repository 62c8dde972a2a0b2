#include "platform/linux/wayland/kwin/script.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "platform/linux/wayland/kwin/kwin.hpp"

namespace deskhand::wayland::kwin {
namespace {

constexpr const char* script_name = "deskhand";

// KWin 5 has `clientList`, which is not in the order of the stack.
constexpr std::string_view prelude = R"js(
const windows = Array.from(workspace.stackingOrder || workspace.clientList())
  .filter(w => !w.deleted).sort((a, b) => a.stackingOrder - b.stackingOrder);
const handleOf = w => w ? parseInt(String(w.internalId).replace(/[^0-9a-f]/g, "").slice(0, 12), 16) : 0;
const withHandle = handle => windows.find(w => handleOf(w) === handle);
const answer = body => {
  try { return JSON.stringify(body() || null); } catch (error) { return "!" + error; }
};
)js";

}  // namespace

std::string run_script(Compositor& compositor, const std::string& body, Deadline deadline) {
  // KWin numbers a script by how many are loaded, so two commands must not load scripts at once.
  const std::string path = compositor.lock_path("script") + ".js";
  const std::unique_ptr<FileLock> lock = lock_file(compositor.lock_path("script"), deadline);
  if (!lock) throw Error(Code::Timeout, "another deskhand command is still running a KWin script");
  const Service scripting = service_at(compositor, "/Scripting", "org.kde.kwin.Scripting");
  const char* own_name = "";
  sd_bus_get_unique_name(scripting.bus, &own_name);
  const std::string answer_path = formatted("/answer{}", Clock::now().time_since_epoch().count());
  Inbox answers(scripting.bus, answer_path.c_str());
  replace_file(
      path,
      formatted(R"({}callDBus("{}", "{}", "deskhand.Script", "Answer", answer(() => {{ {} }}));)",
                prelude, own_name, answer_path, body),
      Durability::SurvivesKill);
  const auto load = [&] {
    return scripting.call("loadScript", deadline, "ss", path.c_str(), script_name).integer();
  };
  int id = load();
  // A killed command leaves its script behind, and KWin unloads a script only later.
  for (; id < 0; id = load()) {
    scripting.call("unloadScript", deadline, "s", script_name);
    deadline.sleep(Duration{1});
  }
  for (const char* folder : {"/Scripting/Script", "/"}) {
    const Service script = scripting.at(formatted("{}{}", folder, id), "org.kde.kwin.Script");
    if (!script.try_call("run", deadline).failed()) break;
  }
  std::optional<Received> answer = answers.take(deadline.within(Duration{200}));
  if (!answer) {
    // One of the user's scripts may have the same number. This starts every script that is idle.
    scripting.call("start", deadline);
    answer = answers.take(deadline.within(unresponsive_after));
  }
  scripting.try_call("unloadScript", event_deadline(), "s", script_name);
  deadline.check();
  if (!answer)
    throw Error(Code::Unresponsive, "KWin did not run deskhand's script", "run `doctor`");
  std::string result = answer->text();
  if (!result.starts_with('!')) return result;
  throw Error(Code::Failed, "deskhand's script failed in KWin: " + quote(result.substr(1)));
}

}  // namespace deskhand::wayland::kwin
