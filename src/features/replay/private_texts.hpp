// Keeps the passwords that a script enters out of the script's reports.
#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "features/replay/report.hpp"

namespace deskhand {

class PrivateTexts {
 public:
  /// Adds the step's texts if they may have gone into a password field, or were meant for such a
  /// field.
  void add_passwords(const ScriptStep& step, const Result& result);
  /// Adds each text of the step that a trace would withhold. `result` is null for a step that has
  /// not run.
  void add_unproven(const ScriptStep& step, const Result* result);

  bool empty() const { return texts_.empty(); }
  /// Returns the text with "[withheld]" in place of each private text.
  std::string masked(std::string text) const;
  std::string masked_line(const ScriptStep& step, const Table& table) const;
  bool are_shown_in(const Tree& tree) const;
  /// Removes the private texts from the report's lines and from its failure.
  void mask(ReplayReport& report, const Table& table) const;

 private:
  void add(const ScriptStep& step, const std::vector<std::string>& parameters);

  /// The longest text comes first, because it may contain a shorter text.
  std::vector<std::string> texts_;
  /// The number of a line, and the name of a private parameter in that line.
  std::set<std::pair<std::size_t, std::string>> parameters_;
};

}  // namespace deskhand
