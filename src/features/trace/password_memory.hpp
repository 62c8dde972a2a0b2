// Remembers the passwords that traces have withheld, so that later commands keep them out too. A
// program can show a password at any time, as after a click on "Show password".
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/session.hpp"
#include "model/element.hpp"
#include "view/privacy.hpp"

namespace deskhand {

inline constexpr std::string_view withheld_mark = "[withheld]";

/// The memory of one desktop. It is kept in the state folder, and holds no text: only the length
/// and a short digest of each password, and a digest for each password field.
class PasswordMemory {
 public:
  explicit PasswordMemory(Session& session);

  void remember_fields(const WindowSnapshot& snapshot);
  /// `privacy` is `Password` if the text goes into a password field, and `Unknown` if it may.
  void remember_text(const Window& window, std::string_view text, Privacy privacy);
  /// Forgets what belongs to programs that have ended.
  void forget_ended_programs();

  /// Returns whether the control is a password field, or was one earlier.
  bool is_password_field(const Window& window, const Node& node, const std::string& name) const;
  /// Returns the tree, with `State::Password` on each field that was a password field earlier.
  Tree with_password_fields(const WindowSnapshot& snapshot) const;

  /// Returns whether the text contains a password, or a text that may be a password.
  bool is_in(std::string_view text) const { return masked(text) != text; }
  /// Like `is_in`, but counts only what was entered into a known password field.
  bool is_certainly_in(std::string_view text) const { return masked(text, true) != text; }
  std::string masked(std::string_view text, bool only_certain = false) const;

 private:
  enum class Kind : std::uint8_t { Password, PossiblePassword, Field };
  struct Item {
    Kind kind = Kind::Field;
    ProcessId process;
    std::size_t length = 0;
    Digest digest = 0;
    bool operator==(const Item&) const = default;
  };

  Digest digest_of_text(std::string_view text) const;
  static std::vector<Item> field_items(const Window& window, const Node& node,
                                       const std::string& name);
  void add(const Item& item);
  bool knows(const Item& item) const;
  void load();
  /// Loads the latest items, lets `change` edit `items_`, and stores them, all under a lock.
  void update(const std::function<void()>& change);

  Session& session_;
  std::string path_;
  std::uint64_t salt_;
  /// The oldest item comes first.
  std::vector<Item> items_;
};

/// Returns the parts of an entered text that can be recognised as passwords. Tabs and line breaks
/// separate the parts. A part also comes in its quoted form, if that differs.
std::vector<std::string> password_candidates(std::string_view entered);

/// Removes the element's value.
void redact(Element& element);

}  // namespace deskhand
