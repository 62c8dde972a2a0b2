#include "platform/linux/atspi/toolkits/toolkit.hpp"

#include <array>
#include <charconv>

#include "base/text.hpp"
#include "platform/linux/atspi/program.hpp"
#include "platform/linux/atspi/toolkits/libreoffice_calc.hpp"

namespace deskhand::atspi {
namespace {

Quirks quirks_by_name(const ToolkitIdentity& identity) {
  const std::string name = lower_case(identity.toolkit_name);
  const Version version = parse_version(identity.version);
  if (name == "gtk" || name == "gail") {
    if (version >= Version{4}) return gtk4::make_quirks(version);
    return identity.program_name == "soffice" ? libreoffice::make_quirks() : gtk3::make_quirks();
  }
  if (name == "qt") return qt::make_quirks(version);
  if (name == "chromium") return chromium::make_quirks();
  if (name == "gecko") return gecko::make_quirks(identity.program_name);
  if (name == "j2se-access-bridge") return java::make_quirks();
  return {};
}

}  // namespace

Version parse_version(std::string_view dotted) {
  const std::vector<std::string_view> parts = split(dotted, '.');
  std::array<int, 3> numbers{};
  for (std::size_t index = 0; index < numbers.size() && index < parts.size(); ++index) {
    const std::string_view part = parts[index];
    std::from_chars(part.data(), part.data() + part.size(), numbers.at(index));
  }
  return {numbers[0], numbers[1], numbers[2]};
}

void fetch_identity(Pipeline& calls, sd_bus* bus, const std::string& bus_name,
                    ToolkitIdentity& identity) {
  const Object root{bus_name, root_path};
  calls.get(bus, root, application, "ToolkitName", into(identity.toolkit_name));
  calls.get(bus, root, application, "Version", into(identity.version));
  calls.get(bus, root, accessible, "Name", into(identity.program_name));
}

Quirks quirks_for(const ToolkitIdentity& identity) {
  Quirks quirks = quirks_by_name(identity);
  // Calc can run on several toolkits, so the walk recognises a sheet by its role.
  quirks.perform_on_sheet = libreoffice::perform_on_sheet;
  quirks.find_cursor = libreoffice::find_cursor;
  quirks.read_formulas = libreoffice::read_formulas;
  return quirks;
}

}  // namespace deskhand::atspi
