#include "platform/linux/x11/input_journal.hpp"

#include <xcb/xtest.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "os/posix/delay_load.hpp"
#include "platform/linux/x11/keyboard.hpp"

namespace deskhand::x11 {
namespace {

constexpr const char* xtest_library = "libxcb-xtest.so.0";

DELAY_LOAD(xtest_library, xcb_test_fake_input);

/// The words are in the order of `Journal::Change`. The file has "word:code" for each entry.
constexpr auto change_words = std::to_array<std::string_view>({"down", "button", "key", "caps"});
static_assert(change_words.size() == static_cast<std::size_t>(Journal::Change::CapsLockOff) + 1);

}  // namespace

void fake_input(Connection& x, std::uint8_t type, std::uint8_t detail, Point point) {
  xcb_test_fake_input(x.get(), type, detail, XCB_CURRENT_TIME, x.root(),
                      static_cast<std::int16_t>(point.x), static_cast<std::int16_t>(point.y), 0);
}

Journal::Journal(Connection& x, std::string path, Deadline deadline)
    : x_(x), path_(std::move(path)) {
  constexpr std::size_t max_journal_bytes = 1U << 16U;
  const std::optional<std::string> left = read_file(path_, max_journal_bytes);
  if (!left) return;
  for (const std::string_view entry : split(*left, ' ')) {
    const std::vector<std::string_view> parts = split(entry, ':');
    const auto* word = std::ranges::find(change_words, parts.front());
    if (word == change_words.end()) continue;
    entries_.push_back({static_cast<Change>(word - change_words.begin()),
                        static_cast<std::uint8_t>(parse_integer(parts.back()).value_or(0))});
  }
  undo_all(deadline);
}

Journal::~Journal() {
  try {
    undo_all(Deadline(time_to_clean_up));
  } catch (...) {  // The file stays, and the next command tries again.
    return;
  }
}

void Journal::note(Change change, std::uint8_t code) {
  if (has(change, code)) return;
  // The file must keep listing an undone change until the request that undoes it has been sent.
  xcb_flush(x_.get());
  entries_.push_back({change, code});
  std::string text;
  for (const Entry& entry : entries_)
    text +=
        formatted("{}:{} ", change_words.at(static_cast<std::size_t>(entry.change)), entry.code);
  replace_file(path_, text, Durability::SurvivesKill);
}

void Journal::undo(Change change, std::uint8_t code) {
  if (std::erase(entries_, Entry{change, code}) == 0) return;
  switch (change) {
    case Change::KeyDown: fake_input(x_, XCB_KEY_RELEASE, code); break;
    case Change::ButtonDown: fake_input(x_, XCB_BUTTON_RELEASE, code); break;
    case Change::KeyBorrowed: bind_key(x_, code, XCB_NO_SYMBOL); break;
    case Change::CapsLockOff: set_caps_lock(x_, true); break;
  }
}

bool Journal::has(Change change, std::uint8_t code) const {
  return std::ranges::find(entries_, Entry{change, code}) != entries_.end();
}

bool Journal::holds_something() const { return std::ranges::any_of(entries_, &Entry::is_held); }

void Journal::undo_all(Deadline deadline) {
  for (std::size_t index = entries_.size(); index-- > 0;) {
    if (const Entry entry = entries_[index]; entry.is_held()) undo(entry.change, entry.code);
  }
  while (!entries_.empty()) undo(entries_.back().change, entries_.back().code);
  x_.sync(deadline);
  remove_file(path_);
}

}  // namespace deskhand::x11
