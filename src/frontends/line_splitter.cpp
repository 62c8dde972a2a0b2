#include "frontends/line_splitter.hpp"

#include <utility>

#include "base/format.hpp"
#include "commands/table/parameter.hpp"

namespace deskhand {

void LineSplitter::receive(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::size_t end = bytes.find('\n');
    if (!is_skipping_) partial_line_ += bytes.substr(0, end);
    if (partial_line_.size() > max_request_bytes) {
      on_too_long_(
          Error(Code::TooLarge, formatted("a message has at most {} bytes", max_request_bytes)));
      partial_line_ = std::string();
      is_skipping_ = true;
    }
    if (end == std::string_view::npos) return;
    if (!std::exchange(is_skipping_, false)) on_line_(std::exchange(partial_line_, {}));
    bytes.remove_prefix(end + 1);
  }
}

void LineSplitter::finish() {
  if (!partial_line_.empty()) on_line_(std::exchange(partial_line_, {}));
}

}  // namespace deskhand
