#include "platform/linux/atspi/windows.hpp"

#include <algorithm>
#include <deque>

#include "base/error.hpp"
#include "platform/linux/atspi/program.hpp"
#include "platform/linux/atspi/toolkits/toolkit.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {
namespace {

constexpr std::int32_t max_windows = 500;

struct Frame {
  Object object;
  AtspiRole atspi_role = AtspiRole::Invalid;
  AtspiStates atspi_states;
  std::string name;
  std::optional<Rect> extents;
  std::int32_t child_count = 0;
};

struct Application {
  Object root;
  std::optional<ProcessInfo> process;
  std::deque<Frame> frames;
  int unanswered = 0;
};

std::deque<Application> registered_applications(sd_bus* bus, Deadline deadline) {
  std::deque<Application> applications;
  Pipeline calls;
  calls.call(bus, {registry_name, root_path}, accessible, "GetChildren", [&](Reply& listing) {
    for (const Object& root : listing.objects()) {
      Application& entry = applications.emplace_back(Application{.root = root});
      calls.call(
          bus, bus_daemon(), "org.freedesktop.DBus", "GetConnectionUnixProcessID",
          [&entry](Reply& reply) {
            // A program in another pid namespace has a pid that /proc does not list.
            const std::int64_t pid = reply.natural();
            if (!reply.failed())
              entry.process = process_info(pid).value_or(ProcessInfo{.id = {pid}});
          },
          "s", root.bus.c_str());
    }
  });
  const bool is_answered = calls.wait(deadline, unresponsive_after);
  if (sd_bus_is_open(bus) <= 0)
    throw Error(Code::NoDesktop, "the accessibility bus has ended", "run `doctor`");
  if (is_answered) return applications;
  throw Error(Code::Unresponsive,
              "the accessibility registry (at-spi2-registryd) is not responding", "run `doctor`");
}

void ask_for_frames(Pipeline& calls, sd_bus* bus, Application& entry) {
  const auto counted = [&entry](Pipeline::Handler handler) {
    ++entry.unanswered;
    return [&entry, handler = std::move(handler)](Reply& reply) {
      handler(reply);
      --entry.unanswered;
    };
  };
  calls.call(bus, entry.root, accessible, "GetChildren",
             counted([&calls, &entry, bus, counted](Reply& listing) {
               std::vector<Object> objects = listing.objects();
               objects.resize(std::min<std::size_t>(objects.size(), max_windows));
               for (const Object& object : objects) {
                 Frame& frame = entry.frames.emplace_back(Frame{.object = object});
                 calls.call(bus, object, accessible, "GetState", counted(into(frame.atspi_states)));
                 calls.call(bus, object, accessible, "GetRole", counted(into(frame.atspi_role)));
                 calls.get(bus, object, accessible, "Name", counted(into(frame.name)));
                 calls.get(bus, object, accessible, "ChildCount", counted(into(frame.child_count)));
                 calls.call(bus, object, component, "GetExtents", counted(into(frame.extents)), "u",
                            static_cast<std::uint32_t>(Coordinates::Screen));
               }
             }));
}

std::optional<Window> window_of(const Frame& frame, Alerts alerts) {
  // In GTK 4.8 a dialog can be on screen with VISIBLE alone, and a file dialog is a filler.
  const bool is_shown = frame.atspi_states.has_any({AtspiState::Showing, AtspiState::Iconified}) ||
                        (is_one_of(frame.atspi_role, AtspiRole::Dialog, AtspiRole::Filler) &&
                         frame.atspi_states.has(AtspiState::Visible));
  if (!is_shown || frame.atspi_states.has(AtspiState::Defunct) ||
      frame.atspi_role == AtspiRole::ToolTip)
    return std::nullopt;
  // During a drag, GTK 3 keeps a window of one pixel outside the screen.
  if (frame.atspi_role == AtspiRole::Window && frame.extents && frame.extents->x < 0 &&
      frame.extents->right() <= 0 && frame.extents->bottom() <= 0 && frame.extents->width == 1)
    return std::nullopt;
  // Qt keeps an empty twin of each dialog that the desktop draws for it, such as a file dialog.
  if (frame.atspi_role == AtspiRole::Dialog && frame.child_count == 0 &&
      !frame.atspi_states.has(AtspiState::Active))
    return std::nullopt;
  Window window;
  window.native_id.key = frame.object.key();
  window.title = frame.name;
  window.rect = frame.extents;
  window.focused = frame.atspi_states.has(AtspiState::Active);
  if (frame.atspi_states.has(AtspiState::Iconified)) window.state = WindowState::Minimized;
  if (is_one_of(frame.atspi_role, AtspiRole::Window, AtspiRole::Menu, AtspiRole::PopupMenu,
                AtspiRole::Notification)) {
    window.kind = WindowKind::Popup;
  } else if (frame.atspi_states.has(AtspiState::Modal) ||
             is_one_of(frame.atspi_role, AtspiRole::Dialog, AtspiRole::Alert,
                       AtspiRole::FileChooser, AtspiRole::ColorChooser, AtspiRole::FontChooser)) {
    window.kind = WindowKind::Dialog;
    window.modal = frame.atspi_states.has(AtspiState::Modal) ||
                   (frame.atspi_role == AtspiRole::Alert && alerts == Alerts::AreModal);
  }
  return window;
}

}  // namespace

std::vector<ProgramWindows> list_programs(sd_bus* bus,
                                          const std::function<bool(std::int64_t pid)>& is_wanted,
                                          Alerts alerts, Duration patience, Deadline deadline) {
  std::deque<Application> applications = registered_applications(bus, deadline);
  std::erase_if(applications, [&](const Application& entry) {
    return !entry.process || !is_wanted(entry.process->id.pid);
  });
  {
    Pipeline calls;
    for (Application& entry : applications) {
      if (entry.process && !entry.process->stopped) ask_for_frames(calls, bus, entry);
    }
    calls.wait(deadline, patience);
  }
  std::vector<ProgramWindows> programs;
  for (const Application& entry : applications) {
    ProgramWindows& program = programs.emplace_back();
    program.process = entry.process.value_or(ProcessInfo{});
    program.answered = !program.process.stopped && entry.unanswered == 0;
    for (const Frame& frame : entry.frames) {
      std::optional<Window> window = program.answered ? window_of(frame, alerts) : std::nullopt;
      if (window) program.windows.insert(program.windows.begin(), *std::move(window));
    }
  }
  return programs;
}

bool has_context_menus_without_tree(sd_bus* bus, const Window& window, Deadline deadline) {
  ToolkitIdentity identity;
  Pipeline calls;
  fetch_identity(calls, bus, Object::from_key(window.native_id.key).bus, identity);
  calls.wait(deadline, unresponsive_after);
  return quirks_for(identity).context_menus_have_no_tree;
}

void await_pending_keys(sd_bus* bus, const Window& window, Deadline deadline) {
  const std::string program = Object::from_key(window.native_id.key).bus;
  // Each party handles its messages in order. These three calls therefore follow the program's
  // question to the registry, and the registry's answer back to the program.
  for (const std::string& party : {program, std::string(registry_name), program}) {
    Pipeline calls;
    calls.call(bus, {party, root_path}, accessible, "GetRole", {});
    if (!calls.wait(deadline, unresponsive_after)) return;
  }
}

std::vector<Window> list_windows(sd_bus* bus, std::optional<std::int64_t> pid, Duration patience,
                                 Deadline deadline) {
  const auto is_wanted = [&](std::int64_t other) { return !pid || other == pid; };
  std::vector<Window> windows;
  for (ProgramWindows& program : list_programs(bus, is_wanted, Alerts::AsTold, patience, deadline))
    std::ranges::move(program.windows, std::back_inserter(windows));
  return windows;
}

}  // namespace deskhand::atspi
