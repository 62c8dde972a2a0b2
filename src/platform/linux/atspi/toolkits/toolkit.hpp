// Recognises a program's toolkit and version, and chooses the quirks for them.
#pragma once

#include <compare>
#include <string>
#include <string_view>

#include "platform/linux/atspi/toolkits/quirks.hpp"

namespace deskhand::atspi {

struct Version {
  int major_number = 0;
  int minor_number = 0;
  int patch_number = 0;

  auto operator<=>(const Version&) const = default;
};

/// Parses a text such as "4.8.3". A part that is missing or does not start with a digit is 0.
Version parse_version(std::string_view dotted);

/// What a program's root object says about the program.
struct ToolkitIdentity {
  std::string toolkit_name;
  std::string version;
  std::string program_name;
};

/// Adds the calls that fill in `identity`, which must live until they are answered.
void fetch_identity(Pipeline& calls, sd_bus* bus, const std::string& bus_name,
                    ToolkitIdentity& identity);

/// A toolkit that is not known gets the standard behaviour.
Quirks quirks_for(const ToolkitIdentity& identity);

// Each function below is defined in the file that has the name of its namespace. It takes a version
// only if some workaround is known to have ended.

namespace gtk3 {
Quirks make_quirks();
}
namespace gtk4 {
Quirks make_quirks(Version version);
}
namespace qt {
Quirks make_quirks(Version version);
}
namespace browser {
Quirks make_quirks();
}
namespace chromium {
Quirks make_quirks();
}
namespace gecko {
Quirks make_quirks(std::string_view program_name);
}
namespace java {
Quirks make_quirks();
}
namespace libreoffice {
Quirks make_quirks();
}

}  // namespace deskhand::atspi
