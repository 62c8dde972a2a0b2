// Searches a window and its dialogs for a selector, and waits until the selector has a match.
#pragma once

#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// What the caller concludes if a selector has no match.
enum class Absence : std::uint8_t {
  IsAnError,
  /// `not_found` will be taken as proof that the control is gone. A window that shows no controls,
  /// and a list that was only asked for a row's name, then count as unread.
  IsProof,
};

/// Resolves `query.target`, which must be a selector. Throws `ambiguous` if there are several
/// matches. If there is none at the timeout, throws `not_found` after a complete search, and
/// `timeout` after an incomplete search. A match that is blocked, or still disabled at the timeout,
/// is returned; `resolve` reports why it cannot be used.
ResolvedTarget search_for(Session& session, const TargetQuery& query, Purpose purpose,
                          const ReadRequest& request, Absence absence = Absence::IsAnError);

/// Returns the native id keys of the controls that the query's selector matches now. No refs are
/// issued for those controls.
std::vector<std::string> keys_matching(Session& session, const TargetQuery& query, Purpose purpose);

}  // namespace deskhand
