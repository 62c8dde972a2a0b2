// The stand-in for the pasteboard, for power assertions and for Launch Services.
#include <unistd.h>

#include <bit>
#include <fstream>

#include "macos/frameworks/objects.hpp"
#include "os/darwin/frameworks/carbon.hpp"
#include "os/darwin/frameworks/system.hpp"

namespace deskhand::mac::exported {
namespace {

/// A pasteboard's data is its items as they were at its last synchronisation. An item maps each of
/// its flavors to the bytes, and the key "" to the item's id.
Json& items_of(CFTypeRef board) { return checked(board, Kind::Pasteboard).data; }

Json& item_of(CFTypeRef board, void* id) {
  const auto number = reinterpret_cast<std::uintptr_t>(id);
  require(number != 0, "an item's id must not be null");
  for (Json& item : items_of(board)) {
    if (item[""] == number) return item;
  }
  return items_of(board).emplace_back(Json{{"", number}});
}

OSStatus publish(CFTypeRef board) {
  ask_window_server({{"call", "pasteboard"}, {"items", items_of(board)}});
  return 0;
}

}  // namespace

extern "C" {

OSStatus PasteboardCreate(CFTypeRef name, CFTypeRef* board) {
  require(text_of(name) == "com.apple.pasteboard.clipboard", "the stand-in has only the clipboard");
  *board = make(Kind::Pasteboard, Json::array());
  return 0;
}

std::uint32_t PasteboardSynchronize(CFTypeRef board) {
  items_of(board) = ask_window_server({{"call", "pasteboard"}});
  return 0;
}

OSStatus PasteboardClear(CFTypeRef board) {
  items_of(board).clear();
  checked(board, Kind::Pasteboard).bytes = "owned";
  return publish(board);
}

OSStatus PasteboardGetItemCount(CFTypeRef board, unsigned long* count) {
  *count = items_of(board).size();
  return 0;
}

OSStatus PasteboardGetItemIdentifier(CFTypeRef board, CFIndex number, void** id) {
  require(number >= 1 && number <= std::ssize(items_of(board)), "items are counted from 1");
  *id = std::bit_cast<void*>(
      items_of(board)[static_cast<std::size_t>(number - 1)][""].get<std::uintptr_t>());
  return 0;
}

OSStatus PasteboardCopyItemFlavors(CFTypeRef board, void* id, CFTypeRef* flavors) {
  Json names = Json::array();
  for (const auto& entry : item_of(board, id).items()) {
    if (!entry.key().empty()) names.push_back(entry.key());
  }
  *flavors = object_from(names);
  return 0;
}

OSStatus PasteboardCopyItemFlavorData(CFTypeRef board, void* id, CFTypeRef flavor,
                                      CFTypeRef* data) {
  const std::vector<std::uint8_t> bytes = item_of(board, id).at(text_of(flavor));
  *data = data_with({bytes.begin(), bytes.end()});
  return 0;
}

OSStatus PasteboardPutItemFlavor(CFTypeRef board, void* id, CFTypeRef flavor, CFTypeRef data,
                                 std::uint32_t) {
  constexpr OSStatus not_owner = -25135;
  if (checked(board, Kind::Pasteboard).bytes != "owned") return not_owner;
  const std::string& bytes = checked(data, Kind::Data).bytes;
  item_of(board, id)[text_of(flavor)] = std::vector<std::uint8_t>(bytes.begin(), bytes.end());
  return publish(board);
}

std::int32_t IOPMAssertionCreateWithName(CFTypeRef type, std::uint32_t level, CFTypeRef name,
                                         std::uint32_t* id) {
  require(level == kIOPMAssertionLevelOn && !text_of(name).empty(),
          "an assertion must be on, and have a name");
  *id = static_cast<std::uint32_t>(getpid());
  std::ofstream(path_on_mac("assertions"), std::ios::app) << text_of(type) << '\n';
  return 0;
}

std::int32_t IOPMAssertionRelease(std::uint32_t id) {
  require(id == static_cast<std::uint32_t>(getpid()), "only its holder may release an assertion");
  std::ofstream(path_on_mac("assertions"), std::ios::app) << "released\n";
  return 0;
}

CFTypeRef LSCopyDefaultApplicationURLForURL(CFTypeRef url, std::uint32_t, CFTypeRef*) {
  if (!text_of(CFURLGetString(url)).ends_with(".txt")) return nullptr;
  return object_from({{"$url", {"file://" + path_on_mac("Applications/TextEdit.app")}}});
}

}  // extern "C"

}  // namespace deskhand::mac::exported
