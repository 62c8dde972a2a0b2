// Formats the result of `read --cells` as text, CSV or JSON.
#pragma once

#include <string>

#include "commands/table/result.hpp"
#include "engine/read/grids.hpp"

namespace deskhand {

struct Cells {
  CellTable table;
  bool as_csv = false;
};

std::string as_text(const Cells& cells);
void write_json(const Cells& cells, Json& json);

}  // namespace deskhand
