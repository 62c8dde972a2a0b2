// tinydesktop's contract 1.0: its 54 members, and the envelope of their replies.
#pragma once

#include <deque>
#include <mutex>
#include <stdexcept>

#include "compat/translation.hpp"

namespace deskhand {

/// A request that the contract's types could not hold. Its message names no value.
struct Undecodable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The latest snapshots' refs. Any thread may use it.
class Snapshots {
 public:
  /// Its ref `eN` is the Nth of `refs`.
  void add(std::string id, std::vector<ShownControl> refs);
  static std::string new_id();
  /// Nothing if no such snapshot is kept.
  std::optional<std::vector<ShownControl>> refs_of(const std::string& id);
  /// The id, and how many refs it has.
  std::optional<std::pair<std::string, std::size_t>> latest();

 private:
  std::mutex mutex_;
  std::deque<std::pair<std::string, std::vector<ShownControl>>> kept_;
};

/// One loaded module's.
struct DesktopModule {
  bool is_headed = false;
  std::optional<std::string> session_id;
  Snapshots snapshots;
  /// Held while a value is read and set again with more text.
  std::mutex appending;
};

/// In the order of dispatch.
std::vector<std::string> member_names();
/// The envelope, for success and failure alike. Throws `Undecodable`.
Json call_member(DesktopModule& module, Invocation& invocation, const std::string& member,
                 const Json& body);

}  // namespace deskhand
