#include "platform/windows/input.hpp"

#include <algorithm>
#include <array>

#include "model/format.hpp"
#include "model/text.hpp"
#include "platform/files.hpp"
#include "platform/windows/processes.hpp"
#include "platform/windows/window_list.hpp"

namespace deskhand::win {
namespace {

struct VirtualKey {
  WORD code = 0;
  /// Without this flag, the arrows and their neighbours would be the number pad's.
  bool extended = false;
};

/// In the order of `NamedKey`.
constexpr auto named_keys = std::to_array<VirtualKey>({{VK_CONTROL},
                                                       {VK_SHIFT},
                                                       {VK_MENU},
                                                       {VK_LWIN, true},
                                                       {VK_RETURN},
                                                       {VK_TAB},
                                                       {VK_ESCAPE},
                                                       {VK_BACK},
                                                       {VK_DELETE, true},
                                                       {VK_INSERT, true},
                                                       {VK_LEFT, true},
                                                       {VK_RIGHT, true},
                                                       {VK_UP, true},
                                                       {VK_DOWN, true},
                                                       {VK_HOME, true},
                                                       {VK_END, true},
                                                       {VK_PRIOR, true},
                                                       {VK_NEXT, true},
                                                       {VK_CAPITAL},
                                                       {VK_NUMLOCK, true},
                                                       {VK_SCROLL},
                                                       {VK_SNAPSHOT, true},
                                                       {VK_PAUSE},
                                                       {VK_APPS, true},
                                                       {VK_MEDIA_NEXT_TRACK, true},
                                                       {VK_MEDIA_PREV_TRACK, true},
                                                       {VK_MEDIA_PLAY_PAUSE, true},
                                                       {VK_MEDIA_STOP, true},
                                                       {VK_VOLUME_UP, true},
                                                       {VK_VOLUME_DOWN, true},
                                                       {VK_VOLUME_MUTE, true}});
static_assert(named_keys.size() == static_cast<std::size_t>(NamedKey::VolumeMute) + 1);

INPUT key_event(WORD code, WORD scan, DWORD flags) {
  INPUT event{};
  event.type = INPUT_KEYBOARD;
  event.ki = {code, scan, flags, 0, 0};
  return event;
}

/// Plain text goes as Unicode, which neither the layout nor Caps Lock can change.
std::vector<INPUT> text_events(char32_t character) {
  std::vector<INPUT> events;
  for (const wchar_t unit : wide(encode_utf8({&character, 1}))) {
    events.push_back(key_event(0, unit, KEYEVENTF_UNICODE));
    events.push_back(key_event(0, unit, KEYEVENTF_UNICODE | KEYEVENTF_KEYUP));
  }
  return events;
}

/// Adds to `modifiers` those that the layout needs for the character.
VirtualKey key_for(char32_t character, HKL layout, Flags<NamedKey>& modifiers) {
  const SHORT found =
      character <= 0xFFFF ? VkKeyScanExW(static_cast<wchar_t>(character), layout) : SHORT{-1};
  // Shortcuts name the keys of Latin letters and digits in every layout.
  if (character >= U'0' && character <= U'9') return {static_cast<WORD>(character)};
  if (found == -1 && character >= U'a' && character <= U'z')
    return {static_cast<WORD>(character - U'a' + U'A')};
  if (found == -1) {
    throw Error(
        Code::Unsupported,
        formatted("the keyboard layout has no key for {}", quote(encode_utf8({&character, 1}))),
        "use `type` for text");
  }
  const unsigned needed = HIBYTE(found);
  if ((needed & 1U) != 0) modifiers.set(NamedKey::Shift);
  if ((needed & 2U) != 0) modifiers.set(NamedKey::Control);
  if ((needed & 4U) != 0) modifiers.set(NamedKey::Alt);
  return {LOBYTE(found)};
}

std::vector<INPUT> events_for(const Chord& chord, HKL layout) {
  Flags<NamedKey> modifiers = chord.modifiers;
  VirtualKey key;
  if (const auto* character = std::get_if<char32_t>(&chord.key)) {
    // Buttons and check boxes answer to the space bar, not to the character.
    if (modifiers.empty() && *character != U' ') return text_events(*character);
    key = key_for(*character, layout, modifiers);
  } else if (const auto* function = std::get_if<FunctionKey>(&chord.key)) {
    key = {static_cast<WORD>(VK_F1 + function->number - 1)};
  } else {
    key = named_keys.at(static_cast<std::size_t>(std::get<NamedKey>(chord.key)));
  }
  std::vector<INPUT> events;
  const auto add = [&](VirtualKey down) {
    events.push_back(key_event(
        down.code, static_cast<WORD>(MapVirtualKeyExW(down.code, MAPVK_VK_TO_VSC, layout)),
        down.extended ? KEYEVENTF_EXTENDEDKEY : 0));
  };
  for (const NamedKey modifier :
       {NamedKey::Control, NamedKey::Alt, NamedKey::Super, NamedKey::Shift}) {
    if (modifiers.has(modifier)) add(named_keys.at(static_cast<std::size_t>(modifier)));
  }
  add(key);
  for (std::size_t index = events.size(); index-- > 0;) {
    INPUT release = events[index];
    release.ki.dwFlags |= KEYEVENTF_KEYUP;
    events.push_back(release);
  }
  return events;
}

/// Presses and their releases go in one call, which neither other input nor a kill can part.
void inject(std::vector<INPUT> events) {
  const UINT sent = SendInput(static_cast<UINT>(events.size()), events.data(), sizeof(INPUT));
  if (sent == events.size()) return;
  const DWORD error = GetLastError();
  const std::size_t presses = (events.size() + 1) / 2;
  if (sent > 0)
    SendInput(static_cast<UINT>(events.size() - presses), &events[presses], sizeof(INPUT));
  throw system_error("send input", error, "`doctor` says whether this desktop takes input")
      .after_delivery();
}

/// Input is queued, and a program takes sent messages before queued ones. So it needs a moment
/// first, and is asked twice.
void let_program_catch_up(HWND window) {
  for (int round = 0; round < 2; ++round) {
    Sleep(10);
    if (!answers(window, longest_silence)) return;
  }
}

class SentInput : public Input {
 public:
  explicit SentInput(Context context) : context_(std::move(context)) {}

  std::size_t press(const Window& window, std::span<const Chord> chords,
                    const std::function<bool()>& may_go_on, Deadline deadline) override {
    // A program that falls far behind would go on typing after we have stopped.
    constexpr std::size_t most_unread = 32;
    const std::unique_ptr<FileLock> turn = take_turn(window, deadline);
    HWND handle = window_of(window);
    HKL layout = GetKeyboardLayout(GetWindowThreadProcessId(handle, nullptr));
    // A console window's thread tells no layout.
    if (layout == nullptr) layout = GetKeyboardLayout(0);
    std::vector<std::vector<INPUT>> strokes;
    for (const Chord& chord : chords) strokes.push_back(events_for(chord, layout));
    std::size_t sent = 0;
    while (sent < chords.size() && !deadline.passed() && !deadline.cancelled() && may_go_on()) {
      const Chord& chord = chords[sent];
      inject(std::move(strokes[sent++]));
      const bool may_move_focus =
          !chord.modifiers.empty() || !std::holds_alternative<char32_t>(chord.key);
      if (may_move_focus || sent % most_unread == 0 || sent == chords.size())
        let_program_catch_up(handle);
    }
    return sent;
  }

  void click(const Window& window, Point point, Deadline deadline) override {
    const std::unique_ptr<FileLock> turn = take_turn(window, deadline);
    // A window that has just become the foreground one is raised by its own thread.
    const Deadline patience = deadline.within(Duration{1000});
    while (GetAncestor(WindowFromPoint({point.x, point.y}), GA_ROOT) != window_of(window)) {
      if (patience.passed())
        throw Error(Code::Blocked, "another window covers the control, or it is off the screen",
                    "close what covers it, or leave out --headed");
      patience.sleep(Duration{10});
    }
    // From 0 to 65,535 across all monitors. Aiming at the pixel's middle survives the rounding.
    const auto scaled = [](int position, int origin, int size) {
      return static_cast<LONG>(
          (((std::int64_t{position} - GetSystemMetrics(origin)) * 65536) + 32768) /
          std::max(1, GetSystemMetrics(size)));
    };
    const auto event = [&](DWORD button) {
      INPUT input{};
      input.type = INPUT_MOUSE;
      input.mi = {scaled(point.x, SM_XVIRTUALSCREEN, SM_CXVIRTUALSCREEN),
                  scaled(point.y, SM_YVIRTUALSCREEN, SM_CYVIRTUALSCREEN),
                  0,
                  MOUSEEVENTF_MOVE | MOUSEEVENTF_ABSOLUTE | MOUSEEVENTF_VIRTUALDESK | button,
                  0,
                  0};
      return input;
    };
    // The flags name physical buttons.
    const bool swapped = GetSystemMetrics(SM_SWAPBUTTON) != 0;
    inject({event(0), event(swapped ? MOUSEEVENTF_RIGHTDOWN : MOUSEEVENTF_LEFTDOWN),
            event(swapped ? MOUSEEVENTF_RIGHTUP : MOUSEEVENTF_LEFTUP)});
    let_program_catch_up(window_of(window));
  }

 private:
  /// SendInput reports success for input that a higher program never gets, so that is ruled out
  /// first.
  std::unique_ptr<FileLock> take_turn(const Window& window, Deadline deadline) const {
    require_reach(window);
    if (!desktop_takes_input()) {
      throw Error(Code::Blocked,
                  "the desktop is locked, disconnected or at a UAC prompt, and takes no input",
                  "unlock it; `click` and `fill` need no input");
    }
    std::unique_ptr<FileLock> turn =
        lock_file(state_folder(context_, "locks") + "/input", deadline);
    if (!turn)
      throw Error(Code::Timeout, "another deskhand command is still using the keyboard",
                  "try again when it has finished");
    const Deadline patience = deadline.within(Duration{3000});
    constexpr std::array modifiers{VK_SHIFT, VK_CONTROL, VK_MENU, VK_LWIN, VK_RWIN};
    while (std::ranges::any_of(modifiers, [](int key) { return GetAsyncKeyState(key) < 0; })) {
      if (patience.passed())
        throw Error(Code::Blocked, "a modifier key is being held down",
                    "release it, and try again");
      patience.sleep(Deadline::longest_block);
    }
    return turn;
  }

  Context context_;
};

}  // namespace

std::unique_ptr<Input> make_input(const Context& context) {
  return std::make_unique<SentInput>(context);
}

bool desktop_takes_input() {
  // This fails with "access denied" whenever the thread's desktop is not the one that gets input.
  POINT unused{};
  return GetCursorPos(&unused) != FALSE;
}

}  // namespace deskhand::win
