// The text format of a recorded walk, which both readers' recordings share.
//
//   # Where and from what the walk was recorded.
//   defaults IsEnabled=true Name=""
//   Window Title="Form"
//     Button Name="OK" IsEnabled=false
//
// Each node is one line, indented by two spaces for each level: its role, and then its fields with
// JSON values. A node also has each field of the `defaults` line, unless it gives that field
// another value or `null`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/role.hpp"
#include "support/support.hpp"

namespace deskhand::test {

struct RecordedNode {
  Role role = Role::Pane;
  Json fields = Json::object();
  std::vector<RecordedNode> children;
};

/// Returns the text without the comment line.
std::string recording_text(const RecordedNode& root);
RecordedNode parse_recording(const std::string& text);

/// Returns the names of the recordings that have this extension, such as ".uia", without it.
Words recording_names(std::string_view extension);
RecordedNode load_recording(const std::string& file_name);

}  // namespace deskhand::test
