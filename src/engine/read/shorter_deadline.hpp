// Reserves some of a command's time for what follows a long search.
#pragma once

#include "engine/session.hpp"

namespace deskhand {

/// Shortens the session's deadline for as long as this object lives.
class ShorterDeadline {
 public:
  ShorterDeadline(Session& session, Duration limit) : session_(session), whole_(session.deadline) {
    session.deadline = whole_.within(limit);
  }
  ShorterDeadline(const ShorterDeadline&) = delete;
  ShorterDeadline& operator=(const ShorterDeadline&) = delete;
  ~ShorterDeadline() { session_.deadline = whole_; }

 private:
  Session& session_;
  Deadline whole_;
};

}  // namespace deskhand
