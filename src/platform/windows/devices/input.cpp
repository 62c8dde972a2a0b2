#include "platform/windows/devices/input.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "os/windows/processes.hpp"
#include "os/windows/win32.hpp"
#include "platform/platform.hpp"
#include "platform/windows/devices/keys.hpp"
#include "platform/windows/top_level/window_list.hpp"

// After windows.h.
#include <wtsapi32.h>

namespace deskhand::win {
namespace {

/// The start of WTSINFOEXW, which MinGW 10 lacks.
struct SessionFacts {
  /// WTSSessionInfoEx.
  static constexpr int info_class = 25;

  DWORD level = 0;
  alignas(LARGE_INTEGER) ULONG id = 0;
  DWORD connection_state = 0;
  /// 0 is locked, 1 unlocked, and -1 not known.
  LONG lock_state = 0;
};

void free_session_answer(void* memory) { WTSFreeMemory(memory); }

bool is_release(const INPUT& event) {
  return event.type == INPUT_KEYBOARD && (event.ki.dwFlags & KEYEVENTF_KEYUP) != 0;
}

/// One call, which neither other input nor a kill can part.
void inject(std::vector<INPUT> events) {
  if (events.empty()) return;
  const UINT sent = SendInput(static_cast<UINT>(events.size()), events.data(), sizeof(INPUT));
  if (sent == events.size()) return;
  const DWORD error = GetLastError();
  std::erase_if(events, [](const INPUT& event) { return !is_release(event); });
  if (sent > 0 && !events.empty())
    SendInput(static_cast<UINT>(events.size()), events.data(), sizeof(INPUT));
  throw system_error("send input", error, "`doctor` says whether this desktop takes input")
      .after_delivery();
}

INPUT pointer_event(DWORD flags, DWORD data = 0) {
  INPUT event{};
  event.type = INPUT_MOUSE;
  event.mi = {0, 0, data, flags, 0, 0};
  return event;
}

/// The same event, at that pixel.
INPUT placed(INPUT event, Point point) {
  // From 0 to 65,535 across all monitors. Aiming at the pixel's middle survives the rounding.
  const auto scaled = [](int position, int origin, int size) {
    return static_cast<LONG>(
        (((std::int64_t{position} - GetSystemMetrics(origin)) * 65536) + 32768) /
        std::max(1, GetSystemMetrics(size)));
  };
  event.mi.dx = scaled(point.x, SM_XVIRTUALSCREEN, SM_CXVIRTUALSCREEN);
  event.mi.dy = scaled(point.y, SM_YVIRTUALSCREEN, SM_CYVIRTUALSCREEN);
  event.mi.dwFlags |= MOUSEEVENTF_MOVE | MOUSEEVENTF_ABSOLUTE | MOUSEEVENTF_VIRTUALDESK;
  return event;
}

INPUT button_event(Button button, bool down) {
  if (button == Button::Back || button == Button::Forward)
    return pointer_event(down ? MOUSEEVENTF_XDOWN : MOUSEEVENTF_XUP,
                         button == Button::Back ? XBUTTON1 : XBUTTON2);
  if (button == Button::Middle)
    return pointer_event(down ? MOUSEEVENTF_MIDDLEDOWN : MOUSEEVENTF_MIDDLEUP);
  // The flags name physical buttons.
  if ((button == Button::Left) == (GetSystemMetrics(SM_SWAPBUTTON) == 0))
    return pointer_event(down ? MOUSEEVENTF_LEFTDOWN : MOUSEEVENTF_LEFTUP);
  return pointer_event(down ? MOUSEEVENTF_RIGHTDOWN : MOUSEEVENTF_RIGHTUP);
}

/// The events that will release what is down. A file lists them, and is left behind only by a kill.
class Releases {
 public:
  /// Starts by sending those that a file at `path` lists.
  explicit Releases(std::string path) : path_(std::move(path)) {
    constexpr std::size_t max_file_bytes = 1U << 16U;
    const std::string left = read_file(path_, max_file_bytes).value_or("");
    for (const std::string_view line : split(left, '\n')) {
      const std::vector<std::string_view> fields = split(line, ' ');
      const auto number = [&](std::size_t index) {
        return static_cast<DWORD>(parse_integer(fields[index]).value_or(0));
      };
      if (fields.size() == 4) due_.push_back({fields[0] == "key", number(1), number(2), number(3)});
    }
    send_all();
  }
  Releases(const Releases&) = delete;
  Releases& operator=(const Releases&) = delete;
  ~Releases() {
    try {
      send_all();
    } catch (const Error&) {
      // The file stays, and the next command tries again.
      return;
    }
  }

  /// Before the press is sent.
  void note(const INPUT& release) {
    if (has(release)) return;
    due_.push_back(entry_of(release));
    std::string text;
    for (const Entry& entry : due_)
      text += formatted("{} {} {} {}\n", entry.is_key ? "key" : "button", entry.flags, entry.code,
                        entry.scan);
    replace_file(path_, text, Durability::SurvivesKill);
  }

  void forget(const INPUT& release) { std::erase(due_, entry_of(release)); }
  bool has(const INPUT& release) const {
    return std::ranges::find(due_, entry_of(release)) != due_.end();
  }
  bool empty() const { return due_.empty(); }
  bool has_key() const { return std::ranges::any_of(due_, &Entry::is_key); }

 private:
  struct Entry {
    bool is_key = false;
    DWORD flags = 0;
    DWORD code = 0;
    DWORD scan = 0;
    bool operator==(const Entry&) const = default;
  };

  /// A key's press and its release have the same.
  static Entry entry_of(const INPUT& event) {
    if (event.type == INPUT_MOUSE) return {false, event.mi.dwFlags, event.mi.mouseData};
    return {true, event.ki.dwFlags | KEYEVENTF_KEYUP, event.ki.wVk, event.ki.wScan};
  }

  void send_all() {
    std::vector<INPUT> events;
    for (const Entry& entry : std::views::reverse(due_)) {
      INPUT& event = events.emplace_back(pointer_event(entry.flags, entry.code));
      if (!entry.is_key) continue;
      event.type = INPUT_KEYBOARD;
      event.ki = {static_cast<WORD>(entry.code), static_cast<WORD>(entry.scan), entry.flags, 0, 0};
    }
    inject(std::move(events));
    due_.clear();
    remove_file(path_);
  }

  std::string path_;
  std::vector<Entry> due_;
};

class SendInputLease : public InputLease {
 public:
  SendInputLease(std::unique_ptr<FileLock> lock, std::string journal)
      : lock_(std::move(lock)), releases_(std::move(journal)) {}

  /// SendInput reports success for input that a higher program never gets, so that is ruled out
  /// here.
  void prepare(const Window& window, std::span<const Chord> chords, Deadline deadline) override {
    require_access(window);
    if (!desktop_takes_input()) {
      throw Error(Code::Blocked,
                  "the desktop is locked, disconnected or at a UAC prompt, and takes no input",
                  "unlock it; `click` and `fill` need no input");
    }
    receiver_ = window_of(window);
    for (const Chord& chord : chords) events_for(chord, layout(), releases_.has_key());
    const Deadline patience = deadline.within(Duration{3000});
    constexpr std::array modifiers{VK_SHIFT, VK_CONTROL, VK_MENU, VK_LWIN, VK_RWIN};
    while (releases_.empty() &&
           std::ranges::any_of(modifiers, [](int key) { return GetAsyncKeyState(key) < 0; })) {
      if (patience.passed())
        throw Error(Code::Blocked, "a modifier key is being held down",
                    "release it, and try again");
      patience.sleep(Deadline::max_block_time);
    }
  }

  void press_chord(const Chord& chord) override {
    // A held Ctrl makes no shortcut of a character that is sent as text.
    std::vector<INPUT> events = events_for(chord, layout(), releases_.has_key());
    std::erase_if(events, [&](const INPUT& event) { return releases_.has(event); });
    inject(std::move(events));
    // Windows 11's Notepad looks a character up when it gets to it, and by then finds the next.
    if (class_of(focus()) == "RichEditD2DPT") Sleep(25);
  }

  void set_key(const Key& key, bool down) override {
    const INPUT press = press_of(key, layout());
    INPUT release = press;
    release.ki.dwFlags |= KEYEVENTF_KEYUP;
    if (down) releases_.note(release);
    inject({down ? press : release});
    if (!down) releases_.forget(release);
  }

  void set_button(Button button, bool down) override {
    const INPUT release = button_event(button, false);
    if (down) releases_.note(release);
    inject({at_aim(button_event(button, down))});
    if (!down) releases_.forget(release);
  }

  void move(Point point) override {
    aim_ = point;
    inject({at_aim(pointer_event(0))});
  }

  void turn_wheel(Direction direction) override {
    const bool is_positive = direction == Direction::Up || direction == Direction::Right;
    inject({at_aim(pointer_event(is_vertical(direction) ? MOUSEEVENTF_WHEEL : MOUSEEVENTF_HWHEEL,
                                 static_cast<DWORD>(is_positive ? WHEEL_DELTA : -WHEEL_DELTA)))});
  }

  Point pointer() override {
    POINT point{};
    GetCursorPos(&point);
    return {point.x, point.y};
  }

  /// Input is queued, and a program takes sent messages before queued ones. So it needs a moment
  /// first, and is asked twice.
  void flush() override {
    for (int round = 0; round < 2; ++round) {
      Sleep(10);
      if (!answers(receiver_, unresponsive_after)) return;
    }
  }

 private:
  /// The control that has the keyboard, where that is the receiver's.
  HWND focus() const {
    GUITHREADINFO front{.cbSize = sizeof front};
    const bool is_ours = GetGUIThreadInfo(0, &front) != FALSE && front.hwndFocus != nullptr &&
                         top_owner(GetForegroundWindow()) == top_owner(receiver_);
    return is_ours ? front.hwndFocus : receiver_;
  }

  /// In Store apps and web views, the frame's own thread does not learn of a change of layout.
  HKL layout() const {
    HKL found = GetKeyboardLayout(GetWindowThreadProcessId(focus(), nullptr));
    // A console window's thread tells no layout.
    return found != nullptr ? found : GetKeyboardLayout(0);
  }

  /// A hand on the mouse must not move a press away from where it was checked.
  INPUT at_aim(const INPUT& event) const { return aim_ ? placed(event, *aim_) : event; }

  std::unique_ptr<FileLock> lock_;
  Releases releases_;
  HWND receiver_ = nullptr;
  std::optional<Point> aim_;
};

class SentInput : public Input {
 public:
  explicit SentInput(const Context& context)
      : lock_path_(state_folder(context, "locks") + "/input") {
    try {
      if (kind_of_file(journal()) == FileKind::File) SentInput::acquire(Deadline(Duration{0}));
    } catch (const Error&) {
      // A locked desktop takes no release, and commands that need no input work there all the same.
      return;
    }
  }

  std::unique_ptr<InputLease> acquire(Deadline deadline) override {
    std::unique_ptr<FileLock> lock = lock_file(lock_path_, deadline);
    return lock ? std::make_unique<SendInputLease>(std::move(lock), journal()) : nullptr;
  }

 private:
  std::string journal() const { return lock_path_ + "-held"; }

  std::string lock_path_;
};

}  // namespace

std::unique_ptr<Input> make_input(const Context& context) {
  return std::make_unique<SentInput>(context);
}

bool desktop_takes_input() {
  // The picture in front of the lock screen is on the ordinary desktop.
  wchar_t* answer = nullptr;
  DWORD size = 0;
  WTSQuerySessionInformationW(WTS_CURRENT_SERVER_HANDLE, WTS_CURRENT_SESSION,
                              static_cast<WTS_INFO_CLASS>(SessionFacts::info_class), &answer,
                              &size);
  const Handle<SessionFacts, free_session_answer> session(reinterpret_cast<SessionFacts*>(answer));
  if (session && size >= sizeof(SessionFacts) && session->level == 1 && session->lock_state == 0)
    return false;
  // This fails with "access denied" whenever the thread's desktop is not the one that gets input.
  POINT unused{};
  return GetCursorPos(&unused) != FALSE;
}

}  // namespace deskhand::win
