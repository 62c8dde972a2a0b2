// Implements tinydesktop's members for programs, windows, the clipboard, notifications and the
// system.
#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/output/serialize.hpp"
#include "commands/table/version.hpp"
#include "compat/tinydesktop/wait.hpp"
#include "engine/desktop/programs.hpp"
#include "engine/read/surfaces.hpp"
#include "engine/resolve/window_choice.hpp"
#include "features/trace/writer.hpp"
#include "platform/screen.hpp"

namespace deskhand {
namespace {

Json member_launch(const MemberCall& call) {
  const Json variables = call.request.value("env", Json::object());
  Json parameters = {
      {"program", call.text("app")},
      {"args", call.request.value("args", Json::array())},
      {"env", Json::array()},
      {"cwd", call.request.value("cwd", Json())},
      {"attach", call.request.value("attach_if_running", true) && !call.has("cdp_port")},
      {"focus", call.flag("activate")},
      {"window_optional", !call.has("cdp_port")},
      {"cdp_port", call.request.value("cdp_port", Json())},
      {"timeout", call.number("timeout_ms", 20'000) / 1000}};
  for (const auto& [name, value] : variables.items()) {
    if (!value.is_string()) throw Undecodable("a variable is not a string");
    parameters["env"].push_back(formatted("{}={}", name, value.get<std::string>()));
  }
  const Result launched = run_own(call.invocation, "launch", parameters);
  const Json own = launched.json();
  Json data = {{"app", call.text("app")}, {"pid", own["pid"]}};
  if (const std::optional<Window>& opened = launched.as<Launched>()->window) {
    const Json window = contract_window(*opened);
    data.update({{"process_instance", window["process_instance"]}, {"window", window}});
  }
  if (own.contains("cdp")) data["cdp"] = own["cdp"];
  return data;
}

Json member_close_app(const MemberCall& call) {
  if (call.text("app").empty()) throw Error(Code::BadArgument, "app is missing");
  const Json own = run_own(call.invocation, "quit",
                           {{"window", call.window().ref.text()}, {"force", call.flag("force")}})
                       .json();
  if (!own["ended"])
    throw Error(Code::Failed, "the program was asked to close, and still runs",
                "answer its dialog, or set force")
        .after_delivery();
  return {{"app", call.text("app")},
          {"method", call.flag("force") ? "force" : "graceful"},
          {"requested", true},
          {"closed", true}};
}

Json member_list_apps(const MemberCall& call) {
  Json apps = Json::array();
  for (const std::vector<Window>& windows : windows_by_program(call.session.windows())) {
    const Window& first = windows.front();
    if (contains_ignoring_case(first.process_name, call.text("app")))
      apps.push_back({{"name", bare_name(first)},
                      {"pid", first.process.pid},
                      {"process_instance", std::to_string(first.process.start)}});
  }
  return {{"apps", apps}};
}

Json member_list_windows(const MemberCall& call) {
  Json windows = Json::array();
  for (const Window& window : call.windows_of_app()) windows.push_back(contract_window(window));
  return windows;
}

Json member_list_displays(const MemberCall& call) {
  Json displays = Json::array();
  for (const Display& display : call.session.platform().screen().displays(call.session.deadline))
    displays.push_back({{"id", std::to_string(display.id)},
                        {"bounds", json_of(display.rect)},
                        {"is_primary", display.primary},
                        {"scale", display.scale}});
  return displays;
}

Json member_list_surfaces(const MemberCall& call) {
  const Window window = call.window();
  Json surfaces = Json::array(
      {{{"id", contract_window(window)["id"]}, {"type", "window"}, {"title", window.title}}});
  for (const auto& [kind, root] : find_surfaces(call.session, window.ref, std::nullopt)) {
    surfaces.push_back({{"id", contract_window(root.snapshot.window)["id"]},
                        {"type", kind == Surface::Popup ? "popover" : name_of(kind)},
                        {"title", root.ref ? root.element().name : root.snapshot.window.title}});
  }
  return {{"pid", window.process.pid}, {"surfaces", surfaces}};
}

/// Returns a member that arranges a window. The reply has the key `done`, and then the `sides` of
/// the window as they are afterwards.
Member arranging(std::string_view name, std::string_view fields, const char* command,
                 const char* done, const std::vector<const char*>& sides = {}) {
  return {name, fields, [=](const MemberCall& call) {
            if (!call.has("app") && !call.has("window_id") && !call.has("title"))
              throw Error(Code::BadArgument, "no window is named", "give a window_id or an app");
            const WindowRef ref = call.window().ref;
            Json parameters = {{"window", ref.text()}};
            for (const char* side : sides) parameters[side] = std::round(call.number(side));
            const Json own = run_own(call.invocation, command, parameters).json();
            Json data = {{done, call.command == "focus-window"
                                    ? contract_window(choose_window(call.session, ref).window)
                                    : Json(true)}};
            for (const char* side : sides)
              data[side] = own["window"].value("rect", Json::object()).value(side, 0);
            return data;
          }};
}

Json member_clipboard_get(const MemberCall& call) {
  const std::string asked = call.request.value("format", "text");
  const std::string format =
      MemberCall::choice(asked, "format", "auto: text image file_urls:files");
  Json parameters = {{"full", true}, {"format", format.empty() ? Json() : Json(format)}};
  Json own = run_own(call.invocation, "clipboard get", parameters).json();
  if (own["empty"]) return {{"type", asked}, {"found", false}};
  if (own["format"] == "text") return {{"type", "text"}, {"text", own["text"]}};
  if (own["format"] == "files") return {{"type", "file_urls"}, {"file_urls", own["files"]}};
  if (call.has("out"))
    own = run_own(call.invocation, "clipboard get",
                  {{"format", "image"},
                   {"out", call.text("out")},
                   {"overwrite", names_picture(call.text("out"))}})
              .json();
  return {
      {"type", "image"}, {"path", own["path"]}, {"width", own["width"]}, {"height", own["height"]}};
}

std::string path_of_url(const Json& given) {
  constexpr std::string_view scheme = "file://";
  if (!given.is_string()) throw Undecodable("a file is not a string");
  std::string path = given;
  if (!path.starts_with(scheme)) return path;
  // In a file URL, a slash comes before the drive letter.
  path.erase(0, scheme.size() + (path.find(':', scheme.size()) == scheme.size() + 2 ? 1 : 0));
  for (std::size_t at = path.find('%'); at != std::string::npos && at + 2 < path.size();
       at = path.find('%', at + 1)) {
    unsigned char byte = 0;
    const char* end = path.data() + at + 3;
    if (std::from_chars(end - 2, end, byte, 16).ptr == end)
      path.replace(at, 3, 1, static_cast<char>(byte));
  }
  return path;
}

Json member_clipboard_set(const MemberCall& call) {
  Json parameters = {{"text", call.request.value("text", Json())},
                     {"image", call.request.value("image", Json())}};
  for (const Json& url : call.request.value("file_urls", Json::array()))
    parameters["files"].push_back(path_of_url(url));
  const Json format = run_own(call.invocation, "clipboard set", parameters).json()["format"];
  return {{"ok", true}, {"type", format == "files" ? Json("file_urls") : format}};
}

Json member_clipboard_clear(const MemberCall& call) {
  run_own(call.invocation, "clipboard clear");
  return {{"cleared", true}};
}

Json notifications_from(const MemberCall& call, std::string_view command, const Json& parameters) {
  Json listed = Json::array();
  const Json own = run_own(call.invocation, command, parameters).json();
  for (const Json& each : own["notifications"]) listed.push_back(contract_notification(each));
  return listed;
}

Json member_list_notifications(const MemberCall& call) {
  const Json listed = notifications_from(call, "notifications list",
                                         {{"app", call.text("app")},
                                          {"text", call.text("text")},
                                          {"limit", call.number("limit", 1000)}});
  return {{"count", listed.size()}, {"notifications", listed}};
}

Json expected_notification(const MemberCall& call) {
  call.require_headed();
  if (!call.has("expected_app") && !call.has("expected_title") && !call.has("app"))
    throw Error(Code::BadArgument, "an index alone may have come to mean another notification",
                "add expected_app or expected_title");
  return {{"index", call.number("index")},
          {"app", call.request.value("expected_app", call.request.value("app", Json()))},
          {"title", call.request.value("expected_title", Json())}};
}

Json member_notification_action(const MemberCall& call) {
  Json parameters = expected_notification(call);
  if (!call.text("action").empty()) parameters["button"] = call.text("action");
  run_own(call.invocation, "notifications act", parameters);
  return contract_action(call, {.via = Via::Invoke});
}

Json member_dismiss(const MemberCall& call) {
  return {{"dismissed",
           notifications_from(call, "notifications dismiss", expected_notification(call)).front()}};
}

Json member_dismiss_all(const MemberCall& call) {
  call.require_headed();
  return {{"dismissed_count",
           notifications_from(call, "notifications dismiss",
                              {{"all", true}, {"app", call.request.value("app", Json())}})
               .size()}};
}

Json member_version(const MemberCall& /*call*/) {
  return {{"version", version()}, {"target", processor_name()}, {"os", system_name()}};
}

Json member_permissions(const MemberCall& call) {
  const std::optional<std::string> denial = accessibility_denial(call.session);
  const Json unneeded = {{"state", "not_required"}};
  return {{"accessibility", denial ? Json{{"state", "denied"}, {"suggestion", *denial}}
                                   : Json{{"state", "granted"}}},
          {"screen_recording", unneeded},
          {"automation", unneeded}};
}

Json member_status(const MemberCall& call) {
  const auto latest = call.module.snapshots.latest();
  return {{"platform", system_name()},
          {"version", version()},
          {"permissions", member_permissions(call)},
          {"snapshot_id", latest ? Json(latest->first) : Json()},
          {"ref_count", latest ? Json(latest->second) : Json()},
          {"session_id", call.module.session_id ? Json(*call.module.session_id) : Json()},
          {"tracing", trace_setting(call.session.context).has_value()},
          {"supported_surfaces",
           split("window focused menu menubar sheet popover alert desktop taskbar system_tray "
                 "quick_settings notification_center action_center start_menu",
                 ' ')}};
}

}  // namespace

std::vector<Member> shell_members() {
  return {{"Launch", "app args[ env{ cwd timeout_ms# attach_if_running? activate? cdp_port#",
           member_launch},
          {"CloseApp", "app force?", member_close_app},
          {"ListApps", "app", member_list_apps},
          {"ListWindows", "app", member_list_windows},
          {"ListDisplays", "", member_list_displays},
          {"ListSurfaces", "app", member_list_surfaces},
          arranging("FocusWindow", "window_id app title", "windows focus", "focused"),
          arranging("ResizeWindow", "app window_id width~ height~", "windows resize", "resized",
                    {"width", "height"}),
          arranging("MoveWindow", "app window_id x~ y~", "windows move", "moved", {"x", "y"}),
          arranging("Minimize", "app window_id", "windows minimize", "minimized"),
          arranging("Maximize", "app window_id", "windows maximize", "maximized"),
          arranging("Restore", "app window_id", "windows restore", "restored"),
          {"ClipboardGet", "format out", member_clipboard_get},
          {"ClipboardSet", "text image file_urls[", member_clipboard_set},
          {"ClipboardClear", "", member_clipboard_clear},
          {"ListNotifications", "app text limit#", member_list_notifications},
          {"NotificationAction", "index# action expected_app expected_title",
           member_notification_action},
          {"DismissNotification", "index# app expected_app expected_title", member_dismiss},
          {"DismissAllNotifications", "app", member_dismiss_all},
          {"Wait",
           "ms# element snapshot_id predicate value action window window_id text count# surface "
           "event app timeout_ms#",
           member_wait},
          {"Version", "", member_version},
          {"Status", "", member_status},
          {"Permissions", "request?", member_permissions}};
}

}  // namespace deskhand
