// The stand-in for input events and keyboard layouts.
#include <unistd.h>

#include <algorithm>

#include "base/text.hpp"
#include "macos/frameworks/objects.hpp"
#include "os/darwin/frameworks/carbon.hpp"
#include "os/darwin/frameworks/core_graphics.hpp"

namespace deskhand::mac::exported {
namespace {

/// Returns what a key writes in the current layout. The place of a character is its key's code, and
/// the dot of U+00B7 marks a key that writes nothing.
std::u16string written_by(KeyCode code, bool with_shift) {
  constexpr std::array<std::u16string_view, 4> layers{
      u"asdfhgzxcv§bqweryt123465=97-80]ou[ip·lj'k;\\,/nm.· `",
      u"ASDFHGZXCV±BQWERYT!@#$^%+(&_*)}OU{IP·LJ\"K:|<?NM>· ~",
      u"qsdfhgwxcv@bazeryt&é\"'§(-çè)!à$ou·ip·ljùkm·;=n,:· <",
      u"QSDFHGWXCV#BAZERYT123465_97°80*OU·IP·LJ%KM£.+N?/· >"};
  const std::u16string_view layer =
      layers.at((has_setting("french") ? 2U : 0U) + (with_shift ? 1U : 0U));
  return code < layer.size() && layer[code] != u'·' ? std::u16string(1, layer[code]) : u"";
}

void give_text(const std::u16string& text, unsigned long room, unsigned long* length,
               UniChar* units) {
  *length = text.copy(units, room);
}

Json& event_data(CFTypeRef event) { return checked(event, Kind::Event).data; }

}  // namespace

extern "C" {

const CFTypeRef kTISPropertyUnicodeKeyLayoutData = object_from("TISPropertyUnicodeKeyLayoutData");

CFTypeRef TISCopyCurrentKeyboardLayoutInputSource() {
  require(gettid() == getpid(), "only the main thread may ask for the keyboard's layout");
  Object* source = make(Kind::InputSource);
  source->parts = {data_with("layout")};
  return source;
}

CFTypeRef TISGetInputSourceProperty(CFTypeRef source, CFTypeRef name) {
  return name == kTISPropertyUnicodeKeyLayoutData ? checked(source, Kind::InputSource).parts[0]
                                                  : nullptr;
}

std::uint8_t LMGetKbdType() { return 40; }
Boolean IsSecureEventInputEnabled() { return has_setting("secure-input"); }

std::int32_t UCKeyTranslate(const void* layout, KeyCode code, std::uint16_t,
                            std::uint32_t modifiers, std::uint32_t, std::uint32_t, std::uint32_t*,
                            unsigned long room, unsigned long* length, UniChar* units) {
  require(std::string_view(static_cast<const char*>(layout)) == "layout" && modifiers < 256,
          "a key is translated with a layout's bytes, and with modifiers that are shifted by 8");
  give_text(written_by(code, (modifiers & (shiftKey >> 8U)) != 0), room, length, units);
  return 0;
}

CFTypeRef CGEventCreate(CFTypeRef) {
  return make(Kind::Event, {{"point", ask_window_server({{"call", "pointer"}})}});
}

CFTypeRef CGEventCreateKeyboardEvent(CFTypeRef, std::uint16_t code, bool down) {
  return make(Kind::Event, {{"code", code}, {"down", down}, {"flags", 0}});
}

CFTypeRef CGEventCreateMouseEvent(CFTypeRef, std::uint32_t type, CGPoint point, std::uint32_t) {
  return make(Kind::Event,
              {{"type", type}, {"point", {point.x, point.y}}, {"flags", 0}, {"clicks", 0}});
}

CFTypeRef CGEventCreateScrollWheelEvent2(CFTypeRef, std::uint32_t unit, std::uint32_t,
                                         std::int32_t lines_up, std::int32_t, std::int32_t) {
  require(unit == kCGScrollEventUnitLine, "the stand-in scrolls only by lines");
  const CFTypeRef event = CGEventCreate(nullptr);
  event_data(event)["lines_up"] = lines_up;
  return event;
}

CGPoint CGEventGetLocation(CFTypeRef event) {
  return {event_data(event)["point"][0], event_data(event)["point"][1]};
}

void CGEventSetLocation(CFTypeRef event, CGPoint point) {
  event_data(event)["point"] = {point.x, point.y};
}
void CGEventSetFlags(CFTypeRef event, std::uint64_t flags) { event_data(event)["flags"] = flags; }

void CGEventSetIntegerValueField(CFTypeRef event, std::uint32_t field, std::int64_t value) {
  if (field == kCGMouseEventClickState) event_data(event)["clicks"] = value;
}

void CGEventKeyboardSetUnicodeString(CFTypeRef event, unsigned long length, const UniChar* units) {
  event_data(event)["text"] = utf16_to_utf8({units, std::min(length, 20UL)});
}

void CGEventKeyboardGetUnicodeString(CFTypeRef event, unsigned long room, unsigned long* length,
                                     UniChar* units) {
  give_text(written_by(event_data(event)["code"], false), room, length, units);
}

// Without the permission, an event is dropped in silence.
void CGEventPost(std::uint32_t tap, CFTypeRef event) {
  require(tap == kCGHIDEventTap, "the stand-in has only the first event tap");
  Json sent = event_data(event);
  if (sent.contains("code")) {
    const bool with_shift = (sent["flags"].get<std::uint64_t>() & kCGEventFlagMaskShift) != 0;
    sent["key"] = utf16_to_utf8(written_by(sent["code"], false));
    sent.emplace("text", utf16_to_utf8(written_by(sent["code"], with_shift)));
  }
  if (CGPreflightPostEventAccess()) ask_window_server({{"call", "post"}, {"event", sent}});
}

std::uint64_t CGEventSourceFlagsState(std::int32_t) {
  return ask_window_server({{"call", "flags"}});
}

}  // extern "C"

}  // namespace deskhand::mac::exported
