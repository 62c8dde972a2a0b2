#include "frontends/mcp_result.hpp"

#include <nlohmann/json.hpp>

#include "model/format.hpp"
#include "model/text.hpp"
#include "platform/screen.hpp"

namespace deskhand {
namespace {

/// The official clients close the connection on a message of 10 MiB.
constexpr std::size_t longest_text = std::size_t{4} << 20U;
/// Before Base64, which adds a third.
constexpr std::size_t room_for_pictures = 3'600'000;

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t index = 0; index < 3; ++index)
      bits = (bits << 8U) | (index < group.size() ? static_cast<unsigned char>(group[index]) : 0U);
    for (std::size_t index = 0; index < 4; ++index)
      text += index <= group.size() ? digits[(bits >> (18 - (6 * index))) & 0x3FU] : '=';
  }
  return text;
}

/// Its size in pixels stays, since points are read off it. Nothing if it cannot be made to fit.
std::optional<std::string> fitted(const std::string& file, std::size_t room) {
  if (file.size() <= room) return file;
  const std::optional<Image> image = decode_image(file);
  const std::string smaller = image ? encode_image(*image, {Encoding::Format::Jpeg, 70}) : file;
  return smaller.size() <= room ? std::optional(smaller) : std::nullopt;
}

}  // namespace

Json tool_result(const Result& result) {
  std::string text = result.text() + result.notes_text();
  if (text.ends_with('\n')) text.pop_back();
  if (text.size() > longest_text) {
    text = formatted(
        "{}\n… cut at {} of {} bytes, the most that a reply holds; ask for a part with range",
        repair_utf8(text.substr(0, longest_text)), longest_text, text.size());
  }
  Json content = Json::array({{{"type", "text"}}});
  std::size_t room = room_for_pictures;
  for (std::size_t index = 0; index < result.pictures.size(); ++index) {
    const std::optional<std::string> file = fitted(result.pictures[index], room);
    if (!file) {
      text += formatted(
          "\nnote: picture {} does not fit in a reply; ask for a smaller one, or for a file",
          index + 1);
      continue;
    }
    room -= file->size();
    content.push_back({{"type", "image"},
                       {"data", base64(*file)},
                       {"mimeType", is_png(*file) ? "image/png" : "image/jpeg"}});
  }
  content.front()["text"] = text;
  return {{"content", std::move(content)}, {"isError", result.exit_code != 0}};
}

}  // namespace deskhand
