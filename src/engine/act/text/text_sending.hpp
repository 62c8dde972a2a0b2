// Selects or replaces a part of a text, through accessibility or with the real keyboard, and reads
// the result back.
#pragma once

#include "engine/act/plan.hpp"

namespace deskhand {

/// Throws `failed` unless the control ends up with the wanted text or selection.
void send_text_edits(Session& session, const ResolvedTarget& target, const route::EditText& step,
                     SentAction& sent);

}  // namespace deskhand
