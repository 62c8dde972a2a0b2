#include "platform/windows/devices/input.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "platform/platform.hpp"
#include "platform/windows/delivery.hpp"
#include "platform/windows/devices/keys.hpp"
#include "platform/windows/top_level/window_list.hpp"
#include "platform/windows/window_handle.hpp"

// After windows.h.
#include <wtsapi32.h>

namespace deskhand::win {
namespace {

/// These are the first fields of WTSINFOEXW, which MinGW 10 does not define.
struct SessionInfo {
  /// This is the value of WTSSessionInfoEx.
  static constexpr int info_class = 25;

  DWORD level = 0;
  alignas(LARGE_INTEGER) ULONG id = 0;
  DWORD connection_state = 0;
  /// The value is 0 for locked, 1 for unlocked and -1 for unknown.
  LONG lock_state = 0;
};

void free_session_info(void* memory) { WTSFreeMemory(memory); }

bool is_release(const INPUT& event) {
  return event.type == INPUT_KEYBOARD && (event.ki.dwFlags & KEYEVENTF_KEYUP) != 0;
}

/// Sends all the events in one call, so that neither other input nor a kill can come between them.
/// If Windows accepts only some, the key releases are sent again.
void inject(std::vector<INPUT> events) {
  if (events.empty()) return;
  const UINT sent = SendInput(static_cast<UINT>(events.size()), events.data(), sizeof(INPUT));
  if (sent == events.size()) return;
  const DWORD error = GetLastError();
  std::erase_if(events, [](const INPUT& event) { return !is_release(event); });
  if (sent > 0 && !events.empty())
    SendInput(static_cast<UINT>(events.size()), events.data(), sizeof(INPUT));
  Error failure =
      system_error("send input", error, "`doctor` says whether this desktop takes input");
  throw sent > 0 ? std::move(failure).after_delivery() : std::move(failure).before_delivery();
}

INPUT pointer_event(DWORD flags, DWORD data = 0) {
  INPUT event{};
  event.type = INPUT_MOUSE;
  event.mi = {0, 0, data, flags, 0, 0};
  return event;
}

/// Returns `event` with a move to the pixel `point` added.
INPUT with_position(INPUT event, Point point) {
  // Coordinates run from 0 to 65,535 across all monitors. The middle of the pixel is used, so that
  // rounding cannot reach a neighbouring pixel.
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
  // The flags name the physical buttons, which the user may have swapped.
  if ((button == Button::Left) == (GetSystemMetrics(SM_SWAPBUTTON) == 0))
    return pointer_event(down ? MOUSEEVENTF_LEFTDOWN : MOUSEEVENTF_LEFTUP);
  return pointer_event(down ? MOUSEEVENTF_RIGHTDOWN : MOUSEEVENTF_RIGHTUP);
}

/// The release events for all keys and buttons that are pressed. They are also listed in a file,
/// which remains only if the process is killed or the releases cannot be sent.
class ReleaseJournal {
 public:
  /// First sends the releases that an earlier process left in the file at `path`.
  explicit ReleaseJournal(std::string path) : path_(std::move(path)) {
    constexpr std::size_t max_file_bytes = 1U << 16U;
    const std::string left = read_file(path_, max_file_bytes).value_or("");
    for (const std::string_view line : split(left, '\n')) {
      const std::vector<std::string_view> fields = split(line, ' ');
      const auto number = [&](std::size_t index) {
        return static_cast<DWORD>(parse_integer(fields[index]).value_or(0));
      };
      if (fields.size() == 4)
        pending_.push_back({fields[0] == "key", number(1), number(2), number(3)});
    }
    send_all();
  }
  ReleaseJournal(const ReleaseJournal&) = delete;
  ReleaseJournal& operator=(const ReleaseJournal&) = delete;
  ~ReleaseJournal() {
    try {
      send_all();
    } catch (const Error&) {
      // The file stays, and the next command tries again.
      return;
    }
  }

  /// Records a release. It must be called before the press is sent.
  void note(const INPUT& release) {
    if (has(release)) return;
    pending_.push_back(entry_of(release));
    std::string text;
    for (const Entry& entry : pending_)
      text += formatted("{} {} {} {}\n", entry.is_key ? "key" : "button", entry.flags, entry.code,
                        entry.scan);
    replace_file(path_, text, Durability::SurvivesKill);
  }

  void forget(const INPUT& release) { std::erase(pending_, entry_of(release)); }
  bool has(const INPUT& release) const {
    return std::ranges::find(pending_, entry_of(release)) != pending_.end();
  }
  bool empty() const { return pending_.empty(); }
  bool has_key() const { return std::ranges::any_of(pending_, &Entry::is_key); }

 private:
  struct Entry {
    bool is_key = false;
    DWORD flags = 0;
    DWORD code = 0;
    DWORD scan = 0;
    bool operator==(const Entry&) const = default;
  };

  /// A key's press and its release give the same entry.
  static Entry entry_of(const INPUT& event) {
    if (event.type == INPUT_MOUSE) return {false, event.mi.dwFlags, event.mi.mouseData};
    return {true, event.ki.dwFlags | KEYEVENTF_KEYUP, event.ki.wVk, event.ki.wScan};
  }

  void send_all() {
    std::vector<INPUT> events;
    for (const Entry& entry : std::views::reverse(pending_)) {
      INPUT& event = events.emplace_back(pointer_event(entry.flags, entry.code));
      if (!entry.is_key) continue;
      event.type = INPUT_KEYBOARD;
      event.ki = {static_cast<WORD>(entry.code), static_cast<WORD>(entry.scan), entry.flags, 0, 0};
    }
    inject(std::move(events));
    pending_.clear();
    remove_file(path_);
  }

  std::string path_;
  std::vector<Entry> pending_;
};

class SendInputLease : public InputLease {
 public:
  SendInputLease(std::unique_ptr<FileLock> lock, std::string journal)
      : lock_(std::move(lock)), releases_(std::move(journal)) {}

  /// Access is checked here, because SendInput reports success even for input that Windows
  /// withholds from an elevated program.
  void prepare(const Window& window, std::span<const Chord> chords, Deadline deadline) override {
    require_access(window);
    if (!desktop_takes_input()) {
      throw Error(Code::Blocked,
                  "the desktop is locked, disconnected or at a UAC prompt, and takes no input",
                  "unlock it; `click` and `fill` need no input");
    }
    receiver_ = window_of(window);
    for (const Chord& chord : chords) events_for(chord, layout(), releases_.has_key());
    const Deadline wait_limit = deadline.within(Duration{3000});
    constexpr std::array modifiers{VK_SHIFT, VK_CONTROL, VK_MENU, VK_LWIN, VK_RWIN};
    while (releases_.empty() &&
           std::ranges::any_of(modifiers, [](int key) { return GetAsyncKeyState(key) < 0; })) {
      if (wait_limit.passed())
        throw Error(Code::Blocked, "a modifier key is being held down",
                    "release it, and try again");
      wait_limit.sleep(Deadline::max_block_time);
    }
  }

  void press_chord(const Chord& chord) override {
    // While a key is held, characters are sent as keys. A character that is sent as Unicode text
    // would not form a shortcut with a held Ctrl.
    std::vector<INPUT> events = events_for(chord, layout(), releases_.has_key());
    std::erase_if(events, [&](const INPUT& event) { return releases_.has(event); });
    inject(std::move(events));
    // Windows 11's Notepad needs a pause. It looks a character up only when it handles the event,
    // and with fast input it finds the next character instead.
    if (class_of(focus()) == "RichEditD2DPT") Sleep(25);
  }

  void set_key(const Key& key, bool down) override {
    const INPUT press = press_of(key, layout());
    INPUT release = press;
    release.ki.dwFlags |= KEYEVENTF_KEYUP;
    if (down) before_sending([&] { releases_.note(release); });
    inject({down ? press : release});
    if (!down) releases_.forget(release);
  }

  void set_button(Button button, bool down) override {
    const INPUT release = button_event(button, false);
    if (down) before_sending([&] { releases_.note(release); });
    inject({at_pointer_target(button_event(button, down))});
    if (!down) releases_.forget(release);
  }

  void move(Point point) override {
    pointer_target_ = point;
    inject({at_pointer_target(pointer_event(0))});
  }

  void turn_wheel(Direction direction) override {
    const bool is_positive = direction == Direction::Up || direction == Direction::Right;
    inject({at_pointer_target(
        pointer_event(is_vertical(direction) ? MOUSEEVENTF_WHEEL : MOUSEEVENTF_HWHEEL,
                      static_cast<DWORD>(is_positive ? WHEEL_DELTA : -WHEEL_DELTA)))});
  }

  Point pointer() override {
    POINT point{};
    GetCursorPos(&point);
    return {point.x, point.y};
  }

  /// A program handles sent messages before queued input, so an answer does not prove that it has
  /// read the input. It therefore gets a short pause first, and is asked twice.
  void flush() override {
    for (int round = 0; round < 2; ++round) {
      Sleep(10);
      if (!is_responding(receiver_, unresponsive_after)) return;
    }
  }

 private:
  /// Returns the focused control if it belongs to the receiving window, and otherwise the receiving
  /// window.
  HWND focus() const {
    GUITHREADINFO front{.cbSize = sizeof front};
    const bool is_ours = GetGUIThreadInfo(0, &front) != FALSE && front.hwndFocus != nullptr &&
                         top_owner(GetForegroundWindow()) == top_owner(receiver_);
    return is_ours ? front.hwndFocus : receiver_;
  }

  /// Returns the keyboard layout of the focused control's thread. In Store apps and web views, the
  /// frame's thread is not told when the layout changes.
  HKL layout() const {
    HKL found = GetKeyboardLayout(GetWindowThreadProcessId(focus(), nullptr));
    // The thread of a console window reports no layout.
    return found != nullptr ? found : GetKeyboardLayout(0);
  }

  /// Adds the last `move`'s position to the event, so that a person who moves the mouse cannot
  /// shift a press away from the point that was checked.
  INPUT at_pointer_target(const INPUT& event) const {
    return pointer_target_ ? with_position(event, *pointer_target_) : event;
  }

  std::unique_ptr<FileLock> lock_;
  ReleaseJournal releases_;
  HWND receiver_ = nullptr;
  std::optional<Point> pointer_target_;
};

class SendInputDevices : public Input {
 public:
  explicit SendInputDevices(const Context& context)
      : lock_path_(state_folder(context, "locks") + "/input") {
    try {
      if (kind_of_file(journal()) == FileKind::File)
        SendInputDevices::acquire(Deadline(Duration{0}));
    } catch (const Error&) {
      // A locked desktop accepts no releases. The error is ignored, because commands that need no
      // input still work there.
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
  return std::make_unique<SendInputDevices>(context);
}

bool desktop_takes_input() {
  // The session's lock state is checked first, because the picture that covers the lock screen is
  // on the ordinary desktop.
  wchar_t* answer = nullptr;
  DWORD size = 0;
  WTSQuerySessionInformationW(WTS_CURRENT_SERVER_HANDLE, WTS_CURRENT_SESSION,
                              static_cast<WTS_INFO_CLASS>(SessionInfo::info_class), &answer, &size);
  const Handle<SessionInfo, free_session_info> session(reinterpret_cast<SessionInfo*>(answer));
  if (session && size >= sizeof(SessionInfo) && session->level == 1 && session->lock_state == 0)
    return false;
  // GetCursorPos fails with "access denied" whenever the thread's desktop is not the input desktop.
  POINT unused{};
  return GetCursorPos(&unused) != FALSE;
}

}  // namespace deskhand::win
