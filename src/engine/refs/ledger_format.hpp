// The content of a ledger's file. docs/reference/stored-formats.md describes the format.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/refs/ref_store.hpp"

namespace deskhand {

std::string ledger_content(const Ledger& ledger);

/// Returns nothing if the content is damaged. Throws `unsupported` if it has a later version.
std::optional<Ledger> parse_ledger(std::string_view content);

}  // namespace deskhand
