#include "platform/linux/private_desktop/record.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "platform/linux/dbus/bus.hpp"

namespace deskhand {
namespace {

constexpr std::string_view heading = "deskhand-desktop 1";
constexpr std::size_t max_record_bytes = 65536;

bool is_valid_name(const std::string& name) {
  constexpr std::size_t max_name_length = 40;
  return !name.empty() && name.size() <= max_name_length && name.front() != '-' &&
         std::ranges::all_of(lower_case(name), [](char c) {
           return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-' || c == '_';
         });
}

}  // namespace

bool is_listening(const std::string& bus_address) {
  return connect_bus(bus_address, BusKind::Direct) != nullptr;
}

bool DesktopRecord::is_running() const {
  const std::string display = variable(variables, "DISPLAY");
  return !display.empty() && is_listening(variable(variables, "DBUS_SESSION_BUS_ADDRESS")) &&
         is_listening("unix:abstract=/tmp/.X11-unix/X" + display.substr(1));
}

std::string desktop_record_path(const Context& context, const std::string& name) {
  if (!is_valid_name(name)) {
    throw Error(Code::BadArgument,
                formatted("{} cannot be a desktop's name", quote(elide_middle(name, 60))),
                "use up to 40 letters, digits, - and _");
  }
  return formatted("{}/{}", state_folder(context, "desktops"), name);
}

std::optional<DesktopRecord> load_desktop_record(const Context& context, const std::string& name) {
  const auto content = read_file(desktop_record_path(context, name), max_record_bytes);
  if (!content) return std::nullopt;
  DesktopRecord record{name, {}};
  for (const std::string_view line : split(*content, '\n')) {
    const std::size_t equals = line.find('=');
    if (equals != std::string_view::npos) {
      record.variables.emplace(line.substr(0, equals), line.substr(equals + 1));
    }
  }
  return record;
}

std::vector<DesktopRecord> load_desktop_records(const Context& context) {
  std::vector<std::string> names = file_names(state_folder(context, "desktops"));
  std::ranges::sort(names);
  std::vector<DesktopRecord> records;
  for (const std::string& name : names) {
    auto record = is_valid_name(name) ? load_desktop_record(context, name) : std::nullopt;
    if (record) records.push_back(*std::move(record));
  }
  return records;
}

void save_desktop_record(const Context& context, const DesktopRecord& record) {
  std::string content = formatted("{}\n", heading);
  for (const auto& [name, value] : record.variables) content += formatted("{}={}\n", name, value);
  replace_file(desktop_record_path(context, record.name), content, Durability::SurvivesKill);
}

Environment on_desktop(Environment environment, const DesktopRecord& record) {
  for (const char* name : {"WAYLAND_DISPLAY", "AT_SPI_BUS_ADDRESS", "SESSION_MANAGER", "WINDOWID",
                           "DESKHAND_DESKTOP", "XMODIFIERS", "GTK_IM_MODULE", "QT_IM_MODULE"}) {
    environment.erase(name);
  }
  for (const auto& [name, value] : record.variables) environment[name] = value;
  return environment;
}

}  // namespace deskhand
