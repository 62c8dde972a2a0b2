#include "commands/table/version.hpp"

namespace deskhand {

std::string_view version() { return DESKHAND_VERSION; }

std::string_view system_name() { return DESKHAND_SYSTEM; }
std::string_view processor_name() { return DESKHAND_PROCESSOR; }

}  // namespace deskhand
