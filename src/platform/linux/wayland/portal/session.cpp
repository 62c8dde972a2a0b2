#include "platform/linux/wayland/portal/session.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "platform/linux/wayland/remote_desktop.hpp"

namespace deskhand::wayland::portal {
namespace {

constexpr const char* remote_desktop = "org.freedesktop.portal.RemoteDesktop";
constexpr const char* screen_cast = "org.freedesktop.portal.ScreenCast";
constexpr const char* clipboard = "org.freedesktop.portal.Clipboard";
constexpr const char* ask_again = "`deskhand doctor --fix` asks the person at this desktop again";

Service portal_on(sd_bus* bus, const char* interface) {
  return {bus, {"org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"}, interface};
}

/// Each kind of desktop has its own portal, which knows only its own tokens.
std::string token_path(const Compositor& compositor) {
  return formatted("{}/token-{:x}", state_folder(compositor.context, "portal"),
                   Hasher().add(compositor.name()).digest());
}

/// One call that the portal answers later, with a signal.
class Request {
 public:
  /// `token` names the request, and goes into the call's options as "handle_token".
  Request(sd_bus* bus, const char* token)
      : service_(service_for(bus, token)), responses_(service_, "Response") {}

  /// Returns the results. If the deadline passes, closes any dialog and throws.
  Received await(Deadline deadline) {
    std::optional<Received> response = responses_.take(deadline);
    if (!response) {
      service_.try_call("Close", event_deadline());
      throw Error(Code::AccessDenied, "nobody gave consent in the portal's dialog in time",
                  ask_again);
    }
    if (response->natural() != 0)
      throw Error(Code::AccessDenied, "the portal refused access", ask_again);
    return *std::move(response);
  }

 private:
  static Service service_for(sd_bus* bus, const char* token) {
    const char* own_name = ":";
    sd_bus_get_unique_name(bus, &own_name);
    std::string sender(std::string_view(own_name).substr(1));
    std::ranges::replace(sender, '.', '_');
    const Service portal = portal_on(bus, "org.freedesktop.portal.Request");
    return portal.at(formatted("{}/request/{}/{}", portal.object.path, sender, token),
                     portal.interface);
  }

  Service service_;
  Inbox responses_;
};

Session::Stream read_stream(Reply& reply) {
  Session::Stream stream{.node = reply.natural()};
  reply.entries([&](const std::string& key) {
    if (!reply.enter('r')) return;
    const Point pair{reply.integer(), reply.integer()};
    if (key == "position") stream.rect = {pair.x, pair.y, stream.rect.width, stream.rect.height};
    if (key == "size") stream.rect = {stream.rect.x, stream.rect.y, pair.x, pair.y};
    reply.leave();
  });
  return stream;
}

}  // namespace

bool offers(Compositor& compositor, Use use, Deadline deadline) {
  const auto version = [&](const char* interface) {
    return portal_on(compositor.session_bus(), interface).property("version", deadline).natural();
  };
  // Tokens came with version 2.
  return version(remote_desktop) >= 2 &&
         (use == Use::Input || version(use == Use::Pictures ? screen_cast : clipboard) >= 1);
}

bool has_consent(const Compositor& compositor) { return path_exists(token_path(compositor)); }

bool is_asking_for_consent(const Compositor& compositor) {
  return lock_file(compositor.lock_path("consent"), Deadline(Duration{0})) == nullptr;
}

Check ask_for_consent(Compositor& compositor, Deadline deadline) {
  const std::string name = "portal";
  try {
    // No other command may send the dialog a key or a click.
    const std::shared_ptr<FileLock> lock = compositor.lock_input(deadline);
    const Session session(compositor, deadline, deadline.remaining() - (unresponsive_after * 2));
    if (has_consent(compositor)) return {name, Check::Outcome::Ok, "it has the person's consent"};
    return {name, Check::Outcome::Warning, "it does not remember the consent",
            "run `deskhand doctor --fix` again, and let the dialog remember the choice"};
  } catch (const Error& error) {
    deadline.throw_if_cancelled();
    return {name, Check::Outcome::Warning, error.what(),
            "run `deskhand doctor --fix --deadline 120`, and answer the dialog"};
  }
}

Session::Session(Compositor& desktop, Deadline deadline, Duration patience)
    : bus_(connect_bus(variable(desktop.context.environment, "DBUS_SESSION_BUS_ADDRESS"),
                       BusKind::WithDescriptors)),
      compositor(desktop) {
  // A token may be good for one use only, so only one process at a time uses it.
  const std::unique_ptr<FileLock> lock = lock_file(compositor.lock_path("consent"), deadline);
  if (!lock) throw Error(Code::Timeout, "another deskhand command is still waiting for the portal");
  const std::string token = read_file(token_path(compositor), 4096).value_or("");
  const Service remote = service(remote_desktop);
  // The first call also waits until the connection has its name.
  remote.property("version", deadline);

  Request create(bus_.get(), "create");
  remote.call("CreateSession", deadline, "a{sv}", 2, "handle_token", "s", "create",
              "session_handle_token", "s", "deskhand");
  Received created = create.await(deadline);
  created.entries([&](const std::string& key) {
    if (key == "session_handle") path = created.text();
  });

  constexpr std::uint32_t keyboard_and_pointer = 3;
  constexpr std::uint32_t until_revoked = 2;
  Request devices(bus_.get(), "devices");
  remote.call("SelectDevices", deadline, "oa{sv}", path.c_str(), token.empty() ? 3 : 4,
              "handle_token", "s", "devices", "types", "u", keyboard_and_pointer, "persist_mode",
              "u", until_revoked, "restore_token", "s", token.c_str());
  devices.await(deadline);

  constexpr std::uint32_t monitors = 1;
  Request sources(bus_.get(), "sources");
  if (!service(screen_cast)
           .try_call("SelectSources", deadline, "oa{sv}", path.c_str(), 3, "handle_token", "s",
                     "sources", "types", "u", monitors, "multiple", "b", 1)
           .failed())
    sources.await(deadline);
  // The clipboard's types are announced as the session starts.
  selection = std::make_unique<RemoteSelection>(service(clipboard), path);
  service(clipboard).try_call("RequestClipboard", deadline, "oa{sv}", path.c_str(), 0);

  Request start(bus_.get(), "start");
  remote.call("Start", deadline, "osa{sv}", path.c_str(), "", 1, "handle_token", "s", "start");
  Received results = start.await(deadline.within(patience));
  read_results(results);
}

void Session::read_results(Reply& results) {
  bool has_devices = false;
  bool has_clipboard = false;
  results.entries([&](const std::string& key) {
    if (key == "devices") has_devices = (results.natural() & 3U) == 3;
    if (key == "clipboard_enabled") has_clipboard = results.boolean();
    if (key == "restore_token")
      replace_file(token_path(compositor), results.text(), Durability::SurvivesPowerLoss);
    if (key != "streams" || !results.enter('a')) return;
    for (; results.enter('r'); results.leave()) streams_.push_back(read_stream(results));
    results.leave();
  });
  if (!has_clipboard) selection.reset();
  if (has_devices) return;
  // A token for pictures alone would keep the dialog from ever being shown again.
  remove_file(token_path(compositor));
  throw Error(Code::AccessDenied, "the person did not allow remote interaction", ask_again);
}

Service Session::service(const char* interface) const { return portal_on(bus_.get(), interface); }

const Session::Stream& Session::stream_of(const Display& monitor) const {
  const auto found = std::ranges::find(streams_, monitor.rect, &Stream::rect);
  if (found != streams_.end()) return *found;
  throw Error(Code::AccessDenied,
              formatted("the person has not shared monitor {} through the portal", monitor.id));
}

}  // namespace deskhand::wayland::portal
