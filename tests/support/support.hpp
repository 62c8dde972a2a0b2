// Helpers for all tests: temporary folders, files, polling, and reading a command's reply.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "model/image.hpp"

namespace deskhand::test {

using Json = nlohmann::ordered_json;
using Words = std::vector<std::string>;

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

/// A temporary folder. The destructor removes it with everything in it.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::string& folder() const { return folder_; }
  std::string operator/(const std::string& name) const;

 private:
  std::string folder_;
};

/// Returns an empty string if the file does not exist.
std::string content_of(const std::string& path);
void write_file(const std::string& path, const std::string& content);
/// Returns the complete lines. Text after the last line break is left out.
Words lines_of(const std::string& text);

/// Polls the condition, and returns whether it became true. The limit of a minute is reached only
/// if something hangs.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// Returns the member `key` of each object in an array.
Words each(const Json& objects, const std::string& key);
/// Returns the ref of the first element with that name. Throws if no element has the name.
std::string ref_named(const Json& elements, const std::string& name);
/// Returns an action's effect, or an error's code.
[[nodiscard]] std::string outcome_of(const Json& reply);

Words operator+(Words first, const Words& second);

/// Returns the colour at a pixel of a PNG or JPEG file.
Pixel colour_in(const std::string& path, int x, int y);

}  // namespace deskhand::test
