// windeskctl's frames: its `elem:` and `img:` handles, which live in one process, and its
// rectangles.
#pragma once

#include <set>

#include "compat/translation.hpp"

namespace deskhand {

Json frame_rect(std::string_view frame, const Rect& rect);
/// `10,20 300x200`
std::string geometry_of(const Json& rect);

class WindeskctlFrames {
 public:
  /// `snapshot`'s result. Its handles replace earlier ones of the same text.
  Reply snapshot(Invocation& invocation, const std::string& target, std::size_t max_levels,
                 bool keeps_all);
  /// The handle for a picture that deskhand calls `own`.
  std::string name_picture(const std::string& own);
  /// A frame or a point as deskhand's commands take it. Throws `bad_argument` or `missing_ref`.
  std::string own_target(const std::string& target) const;
  /// By a handle that `own_target` has taken.
  const ShownControl& control(const std::string& handle) const { return elements_.at(handle); }
  /// For `retold`.
  std::string rename(const std::string& own_ref) const;

 private:
  /// Null for a node that is not kept.
  Json mint(const Branch& branch, bool is_kept, bool keeps_all);

  std::map<std::string, ShownControl> elements_;
  std::vector<std::string> pictures_;
  /// Of the snapshot that is being made.
  std::set<std::string> minted_;
  std::map<std::string, int> counters_;
};

}  // namespace deskhand
