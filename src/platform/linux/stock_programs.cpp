#include "platform/stock_programs.hpp"

namespace deskhand {

std::optional<StockPrograms> stock_programs() { return std::nullopt; }

}  // namespace deskhand
