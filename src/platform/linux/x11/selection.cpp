#include "platform/linux/x11/selection.hpp"

#include <charconv>

#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand::x11 {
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

}  // namespace

xcb_window_t make_transfer_window(Connection& x) {
  const xcb_window_t window = xcb_generate_id(x.get());
  const std::uint32_t events = XCB_EVENT_MASK_PROPERTY_CHANGE;
  xcb_create_window(x.get(), 0, window, x.root(), 0, 0, 1, 1, 0, XCB_WINDOW_CLASS_INPUT_ONLY,
                    XCB_COPY_FROM_PARENT, XCB_CW_EVENT_MASK, &events);
  return window;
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

}  // namespace deskhand::x11
