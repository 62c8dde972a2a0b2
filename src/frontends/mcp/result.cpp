#include "frontends/mcp/result.hpp"

#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/codecs.hpp"

namespace deskhand {
namespace {

/// The official clients close the connection on a message of 10 MiB.
constexpr std::size_t max_text_length = std::size_t{4} << 20U;
/// The bytes of all pictures together, before Base64 adds a third.
constexpr std::size_t room_for_pictures = 3'600'000;

/// Recompresses a picture that is larger than `room`, or returns nothing if that is not enough. The
/// picture is never scaled, because the caller reads points from it.
std::optional<std::string> fitted(const std::string& file, std::size_t room) {
  if (file.size() <= room) return file;
  const std::optional<Image> image = decode_image(file);
  const std::string smaller = image ? encode_image(*image, {Encoding::Format::Jpeg, 70}) : file;
  return smaller.size() <= room ? std::optional(smaller) : std::nullopt;
}

}  // namespace

Json text_block(std::string text) {
  if (text.size() > max_text_length) {
    text = formatted(
        "{}\n… cut at {} of {} bytes, the most that a reply holds; ask for a part with range",
        repair_utf8(text.substr(0, max_text_length)), max_text_length, text.size());
  }
  return {{"type", "text"}, {"text", std::move(text)}};
}

Json picture_blocks(const std::vector<std::string>& pictures, std::vector<std::string>& notes) {
  Json blocks = Json::array();
  std::size_t room = room_for_pictures;
  for (std::size_t index = 0; index < pictures.size(); ++index) {
    const std::optional<std::string> file = fitted(pictures[index], room);
    if (!file) {
      notes.push_back(formatted(
          "picture {} does not fit in a reply; ask for a smaller one, or for a file", index + 1));
      continue;
    }
    room -= file->size();
    blocks.push_back({{"type", "image"},
                      {"data", base64(*file)},
                      {"mimeType", is_png(*file) ? "image/png" : "image/jpeg"}});
  }
  return blocks;
}

Json tool_result(const Result& result) {
  std::vector<std::string> misfits;
  Json content = picture_blocks(result.pictures, misfits);
  std::string text = result.text() + result.notes_text();
  if (text.ends_with('\n')) text.pop_back();
  for (const std::string& note : misfits) text += "\nnote: " + note;
  content.insert(content.begin(), text_block(std::move(text)));
  return {{"content", std::move(content)}, {"isError", result.exit_code != 0}};
}

}  // namespace deskhand
