#include "platform/linux/display/clipboard_offer.hpp"

#include <charconv>

#include "base/format.hpp"
#include "base/text.hpp"
#include "platform/linux/x11/connection.hpp"

namespace deskhand {
namespace {

std::string percent_decoded(std::string_view text) {
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string digits(text[at] == '%' ? text.substr(at + 1, 2) : "");
    unsigned char byte = 0;
    const bool is_escape =
        digits.size() == 2 &&
        std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr == digits.data() + 2;
    bytes += is_escape ? static_cast<char>(byte) : text[at];
    if (is_escape) at += 2;
  }
  return bytes;
}

std::string uri_list_of(const std::vector<std::string>& paths) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
  std::string list;
  for (const std::string& path : paths) {
    list += "file://";
    for (const char byte : path) {
      list += plain.find(byte) != std::string_view::npos
                  ? std::string{byte}
                  : formatted("%{:02X}", static_cast<unsigned char>(byte));
    }
    list += "\r\n";
  }
  return list;
}

/// Leaves out every URI that does not name a local file.
std::vector<std::string> paths_in(std::string_view uri_list) {
  std::vector<std::string> paths;
  for (const std::string_view line : split(uri_list, '\n')) {
    for (const std::string_view start : {"file:///", "file://localhost/"}) {
      if (line.starts_with(start))
        paths.push_back(repair_utf8(percent_decoded(trim(line.substr(start.size() - 1)))));
    }
  }
  return paths;
}

}  // namespace

Offer offer_of(const Clip& clip) {
  if (clip.format == ClipFormat::Image) return {{"image/png", clip.bytes}};
  if (clip.format == ClipFormat::Files) {
    const std::string list = uri_list_of(clip.paths);
    std::string copied = "copy\n" + std::string(trim(list));
    std::erase(copied, '\r');
    return {{"text/uri-list", list}, {"x-special/gnome-copied-files", copied}};
  }
  if (clip.keeps_line_ends) return {{"UTF8_STRING", clip.bytes}};
  Offer offer;
  for (const std::string& type : types_of(ClipFormat::Text)) offer[type] = clip.bytes;
  std::string& latin = offer["STRING"];
  latin.clear();
  for (const char32_t character : decode_utf8(clip.bytes))
    latin += character <= 0xFF ? static_cast<char>(character) : '?';
  return offer;
}

std::vector<std::string> types_of(ClipFormat format) {
  if (format == ClipFormat::Files) return {"text/uri-list"};
  if (format == ClipFormat::Image) return {"image/png", "image/jpeg"};
  return {"UTF8_STRING", "text/plain;charset=utf-8", "STRING", "text/plain"};
}

std::optional<Clip> clip_from(ClipFormat format, const std::string& type, std::string bytes) {
  if (format == ClipFormat::Image) return Clip{format, std::move(bytes)};
  if (format == ClipFormat::Text)
    return Clip{format, x11::text_of_property(bytes, type == "STRING")};
  const std::vector<std::string> paths = paths_in(bytes);
  return paths.empty() ? std::nullopt : std::optional(Clip{.format = format, .paths = paths});
}

}  // namespace deskhand
