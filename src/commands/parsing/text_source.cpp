#include "commands/parsing/text_source.hpp"

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/table/parameter.hpp"
#include "os/console.hpp"
#include "os/files.hpp"

namespace deskhand {
namespace {

std::string read_standard_input(const Context& context) {
  const std::atomic<bool> never{false};
  const std::atomic<bool>& stop = context.cancelled != nullptr ? *context.cancelled : never;
  std::string bytes;
  for (std::string more = read_input(stop); !more.empty(); more = read_input(stop)) {
    bytes += more;
    if (bytes.size() > max_request_bytes) {
      throw Error(Code::TooLarge,
                  formatted("standard input has more than {} bytes", max_request_bytes));
    }
  }
  Deadline(Duration{0}, &stop).throw_if_cancelled();
  return bytes;
}

/// Windows PowerShell writes its files in UTF-16.
std::string from_utf16(std::string_view bytes, bool big_endian) {
  std::u16string units;
  for (; bytes.size() >= 2; bytes.remove_prefix(2)) {
    const auto high = static_cast<unsigned char>(bytes[big_endian ? 0 : 1]);
    const auto low = static_cast<unsigned char>(bytes[big_endian ? 1 : 0]);
    units += static_cast<char16_t>((high << 8U) | low);
  }
  std::string text = utf16_to_utf8(units);
  if (!bytes.empty() || utf8_to_utf16(text) != units) {
    throw Error(Code::BadArgument, "the file begins as UTF-16, and is not valid UTF-16",
                "save it as UTF-8");
  }
  return text;
}

}  // namespace

std::string read_text_source(const std::string& path, const Context& context) {
  const std::optional<std::string> content =
      path == "-" ? read_standard_input(context)
                  : read_file(absolute_path(context, path), max_request_bytes);
  if (!content) {
    throw Error(Code::BadArgument, formatted("there is no file {}", quote(path)),
                "give a path, or - for standard input");
  }
  const std::string_view bytes = *content;
  if (bytes.starts_with("\xEF\xBB\xBF")) return std::string(bytes.substr(3));
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes.substr(2), false);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes.substr(2), true);
  return *content;
}

}  // namespace deskhand
