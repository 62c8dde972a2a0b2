#include "platform/linux/wayland/gnome/workspaces.hpp"

#include <gio/gio.h>

#include <algorithm>

#include "os/posix/delay_load.hpp"

namespace deskhand::wayland::gnome {
namespace {

constexpr const char* settings_library = "libgio-2.0.so.0";

DELAY_LOAD(settings_library, g_object_unref);
DELAY_LOAD(settings_library, g_settings_get_boolean);
DELAY_LOAD(settings_library, g_settings_new_full);
DELAY_LOAD(settings_library, g_settings_schema_source_get_default);
DELAY_LOAD(settings_library, g_settings_schema_source_lookup);
DELAY_LOAD(settings_library, g_settings_schema_unref);

/// Returns false also if the setting is not installed, as in a sandbox.
bool has_dynamic_workspaces() {
  GSettingsSchemaSource* source = g_settings_schema_source_get_default();
  GSettingsSchema* schema = source == nullptr
                                ? nullptr
                                : g_settings_schema_source_lookup(source, "org.gnome.mutter", TRUE);
  if (schema == nullptr) return false;
  GSettings* settings = g_settings_new_full(schema, nullptr, nullptr);
  const bool is_dynamic = g_settings_get_boolean(settings, "dynamic-workspaces") != FALSE;
  g_object_unref(settings);
  g_settings_schema_unref(schema);
  return is_dynamic;
}

/// Goes one workspace further, and waits until the windows have slid into place. Returns false if
/// the shell stays where it is.
bool turn_workspace(ShellTree& shell, Seat& seat, bool forward, Deadline deadline) {
  constexpr Duration slide{350};
  const std::optional<Workspaces> before = shell.workspaces(deadline);
  press(seat, {{NamedKey::Super}, forward ? NamedKey::PageDown : NamedKey::PageUp});
  for (const Deadline patience = deadline.within(unresponsive_after * 2); !patience.passed();) {
    deadline.sleep(Duration{50});
    if (shell.workspaces(deadline) == before) continue;
    deadline.sleep(slide);
    return true;
  }
  return false;
}

}  // namespace

HiddenWindows classify_hidden_windows(Workspaces workspaces, bool are_dynamic, std::size_t count) {
  if (workspaces.count == 1) return HiddenWindows::Minimized;
  if (!are_dynamic) return HiddenWindows::Either;
  if (workspaces.current + 1 == workspaces.count) return HiddenWindows::OnOtherWorkspaces;
  const std::size_t others_in_use = workspaces.count - 2;
  if (others_in_use == 0) return HiddenWindows::Minimized;
  return count == others_in_use ? HiddenWindows::OnOtherWorkspaces : HiddenWindows::Either;
}

HiddenWindows hidden_windows_of(ShellTree& shell, const std::vector<Actor>& actors,
                                Deadline deadline) {
  const auto count = static_cast<std::size_t>(std::ranges::count_if(actors, &Actor::is_hidden));
  const std::optional<Workspaces> workspaces =
      count == 0 ? std::nullopt : shell.workspaces(deadline);
  return workspaces ? classify_hidden_windows(*workspaces, has_dynamic_workspaces(), count)
                    : HiddenWindows::Either;
}

bool search_workspaces(ShellTree& shell, Seat& seat, const std::function<bool()>& is_found,
                       Deadline deadline) {
  const std::optional<Workspaces> start = shell.workspaces(deadline);
  if (!start) return false;
  const auto walk_to = [&](std::size_t goal, bool searches) {
    for (std::optional<Workspaces> now = shell.workspaces(deadline);
         now && now->current != std::min(goal, now->count - 1); now = shell.workspaces(deadline)) {
      if (!turn_workspace(shell, seat, now->current < goal, deadline)) break;
      if (searches && is_found()) return true;
    }
    return false;
  };
  if (walk_to(0, true) || walk_to(start->count - 1, true)) return true;
  walk_to(start->current, false);
  return false;
}

}  // namespace deskhand::wayland::gnome
