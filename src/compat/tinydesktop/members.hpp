// Implements tinydesktop's contract 1.0, which has 54 members and one envelope for all their
// replies.
#pragma once

#include <deque>
#include <mutex>
#include <stdexcept>

#include "compat/translation.hpp"

namespace deskhand {

/// Thrown for a request that does not fit the contract's types. The message never quotes a value.
struct Undecodable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Keeps the refs of the most recent snapshots. Any thread may use this class.
class Snapshots {
 public:
  /// The snapshot's ref `eN` means the Nth item of `refs`.
  void add(std::string id, std::vector<ShownControl> refs);
  static std::string new_id();
  /// Returns nothing if the snapshot is not kept.
  std::optional<std::vector<ShownControl>> refs_of(const std::string& id);
  /// Returns the latest snapshot's id and the number of its refs.
  std::optional<std::pair<std::string, std::size_t>> latest();

 private:
  std::mutex mutex_;
  std::deque<std::pair<std::string, std::vector<ShownControl>>> kept_;
};

/// The state of one loaded module.
struct DesktopModule {
  bool is_headed = false;
  std::optional<std::string> session_id;
  /// The absolute path of the trace that the config asks for. It is empty if there is no trace.
  std::string trace_path;
  /// A member fails if the trace cannot be written.
  bool is_trace_strict = false;
  Snapshots snapshots;
  /// This mutex is held while a field's value is read and then written back with more text.
  std::mutex appending;
};

/// Applies the host's config, which is a JSON object. Throws `bad_argument` for a wrong type.
void configure_module(DesktopModule& module, const Json& config, const Context& context);

/// Returns the names in the order of dispatch.
std::vector<std::string> member_names();
/// Runs the member, and returns the envelope of its success or failure. Throws `Undecodable`.
Json call_member(DesktopModule& module, Invocation& invocation, const std::string& member,
                 const Json& body);

}  // namespace deskhand
