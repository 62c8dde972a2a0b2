// windeskctl's frames and rectangles. Its `elem:` and `img:` handles are valid only within one
// process.
#pragma once

#include <set>

#include "compat/translation.hpp"

namespace deskhand {

Json frame_rect(std::string_view frame, const Rect& rect);
/// Formats a rectangle as in `10,20 300x200`.
std::string geometry_of(const Json& rect);

class WindeskctlFrames {
 public:
  /// Returns the result of `snapshot`. Its handles replace earlier handles that have the same text.
  DialectReply snapshot(Invocation& invocation, const std::string& target, std::size_t max_levels,
                        bool keeps_all);
  /// Issues a handle for the picture that deskhand calls `own`.
  std::string name_picture(const std::string& own);
  /// Converts a frame or a point to the form that deskhand's commands take. Throws `bad_argument`
  /// or `missing_ref`.
  std::string own_target(const std::string& target) const;
  /// The handle must be one that `own_target` has accepted.
  const ShownControl& control(const std::string& handle) const { return elements_.at(handle); }
  /// Implements a `Renamer`.
  std::string rename(const std::string& own_ref) const;

 private:
  /// Issues handles for the subtree, and returns its JSON. Returns null if the node is left out.
  Json issue_handles(const Branch& branch, bool is_kept, bool keeps_all);

  std::map<std::string, ShownControl> elements_;
  std::vector<std::string> pictures_;
  /// The handles and the counters of the snapshot that is being made.
  std::set<std::string> issued_;
  std::map<std::string, int> counters_;
};

}  // namespace deskhand
