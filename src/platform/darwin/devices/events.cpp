#include "platform/darwin/devices/events.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.hpp"
#include "base/record_file.hpp"
#include "os/darwin/frameworks/core_graphics.hpp"
#include "os/files.hpp"
#include "platform/darwin/devices/keyboard_layout.hpp"

namespace deskhand::mac {
namespace {

constexpr std::string_view journal_format = "deskhand-held-input";

constexpr auto modifier_flags =
    std::to_array<std::pair<NamedKey, std::uint64_t>>({{NamedKey::Shift, kCGEventFlagMaskShift},
                                                       {NamedKey::Control, kCGEventFlagMaskControl},
                                                       {NamedKey::Alt, kCGEventFlagMaskAlternate},
                                                       {NamedKey::Super, kCGEventFlagMaskCommand}});

struct ButtonEvents {
  std::uint32_t down = 0;
  std::uint32_t up = 0;
  std::uint32_t dragged = 0;
};

/// The numbers of the buttons are in the order of `Button`.
ButtonEvents events_of_button(std::uint16_t number) {
  if (number == 0) return {kCGEventLeftMouseDown, kCGEventLeftMouseUp, kCGEventLeftMouseDragged};
  if (number == 1) return {kCGEventRightMouseDown, kCGEventRightMouseUp, kCGEventRightMouseDragged};
  return {kCGEventOtherMouseDown, kCGEventOtherMouseUp, kCGEventOtherMouseDragged};
}

/// A keyboard sends these flags with its function and navigation keys, and shortcuts expect them.
std::uint64_t own_flags_of(KeyCode code) {
  if (code >= kVK_LeftArrow && code <= kVK_UpArrow)
    return kCGEventFlagMaskSecondaryFn | kCGEventFlagMaskNumericPad;
  return code >= kVK_F17 ? kCGEventFlagMaskSecondaryFn : 0;
}

CGPoint location_of(Point point) { return {1.0 * point.x, 1.0 * point.y}; }

Value made_event(CFTypeRef event) {
  if (event == nullptr)
    throw Error(Code::Failed, "macOS did not make an input event", "run `doctor`");
  return Value::adopt(event);
}

}  // namespace

EventPoster::EventPoster(std::string journal) : journal_(std::move(journal)) {
  const std::string left = read_file(journal_, std::size_t{1} << 16U).value_or("");
  std::optional<RecordReader> reader = RecordReader::open(left, journal_format, 1);
  for (std::string kind; reader && !(kind = reader->next()).empty();)
    held_.push_back({kind == "key", static_cast<std::uint16_t>(reader->number())});
  release_all();
}

EventPoster::~EventPoster() {
  try {
    release_all();
  } catch (...) {
    // The journal stays, and the next command tries again.
    return;
  }
}

void EventPoster::release_all() {
  while (!held_.empty()) set(held_.back(), false);
  remove_file(journal_);
}

void EventPoster::set(Press press, bool down) {
  std::erase(held_, press);
  if (down) {
    held_.push_back(press);
    RecordWriter writer(journal_format, 1);
    for (const Press& held : held_) writer.begin(held.is_key ? "key" : "button").number(held.code);
    replace_file(journal_, std::move(writer).finish(), Durability::SurvivesKill);
  }
  post(press.is_key ? made_event(CGEventCreateKeyboardEvent(nullptr, press.code, down))
                    : button_event(press.code, down));
}

// Every event says which modifiers are down. Otherwise a modifier comes late, or stays down.
void EventPoster::post(const Value& event, std::uint64_t flags) const {
  for (const auto& [modifier, flag] : modifier_flags) flags |= is_down(modifier) ? flag : 0;
  CGEventSetFlags(event.get(), flags);
  CGEventPost(kCGHIDEventTap, event.get());
  // Some programs lose events that come faster than a person could make them.
  Clock::sleep(Duration{4});
}

Value EventPoster::button_event(std::uint16_t number, bool down) {
  constexpr Duration double_click_time{300};
  if (down) {
    const bool repeats =
        clicked_ == Press{false, number} && time_since(clicked_at_) < double_click_time;
    clicks_ = repeats ? clicks_ + 1 : 1;
    clicked_ = {false, number};
    clicked_at_ = Clock::now();
  }
  const ButtonEvents types = events_of_button(number);
  Value event = made_event(CGEventCreateMouseEvent(nullptr, down ? types.down : types.up,
                                                   location_of(aim_ ? *aim_ : pointer()), number));
  CGEventSetIntegerValueField(event.get(), kCGMouseEventClickState, std::max(1, clicks_));
  return event;
}

void EventPoster::set_key(KeyCode code, bool down) { set({true, code}, down); }

void EventPoster::tap_key(KeyCode code, std::u16string_view text) {
  for (const bool down : {true, false}) {
    const Value event = made_event(CGEventCreateKeyboardEvent(nullptr, code, down));
    if (!text.empty()) CGEventKeyboardSetUnicodeString(event.get(), text.size(), text.data());
    post(event, down ? own_flags_of(code) : 0);
  }
}

void EventPoster::set_button(Button button, bool down) {
  set({false, static_cast<std::uint16_t>(button)}, down);
}

void EventPoster::move(Point point) {
  if (aim_ != point) clicks_ = 0;
  aim_ = point;
  const auto button = std::ranges::find(held_, false, &Press::is_key);
  const bool drags = button != held_.end();
  post(made_event(CGEventCreateMouseEvent(
      nullptr, drags ? events_of_button(button->code).dragged : kCGEventMouseMoved,
      location_of(point), drags ? button->code : 0U)));
}

void EventPoster::turn_wheel(Direction direction) {
  constexpr std::int32_t lines_per_notch = 3;
  const std::int32_t lines = is_forward(direction) ? -lines_per_notch : lines_per_notch;
  const Value event = made_event(CGEventCreateScrollWheelEvent2(
      nullptr, kCGScrollEventUnitLine, 2, is_vertical(direction) ? lines : 0,
      is_vertical(direction) ? 0 : lines, 0));
  if (aim_) CGEventSetLocation(event.get(), location_of(*aim_));
  post(event);
}

bool EventPoster::is_down(NamedKey modifier) const {
  return std::ranges::count(held_, Press{true, code_of(modifier).value_or(0)}) > 0;
}

Point EventPoster::pointer() {
  const CGPoint location = CGEventGetLocation(made_event(CGEventCreate(nullptr)).get());
  return {static_cast<int>(std::floor(location.x)), static_cast<int>(std::floor(location.y))};
}

bool EventPoster::has_modifier_down() {
  const std::uint64_t flags = CGEventSourceFlagsState(kCGEventSourceStateHIDSystemState);
  return std::ranges::any_of(modifier_flags,
                             [&](const auto& modifier) { return (flags & modifier.second) != 0; });
}

}  // namespace deskhand::mac
