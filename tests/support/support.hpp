// What all tests share: a folder of their own, files, waiting, and a command's reply.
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

/// Removed at the end, with all that is in it.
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

/// Empty if there is no such file.
std::string content_of(const std::string& path);
void write_file(const std::string& path, const std::string& content);
Words lines_of(const std::string& text);

/// Polls for up to a minute, which only a hang would use.
bool eventually(const std::function<bool()>& condition);

/// The `key` of each object in an array.
Words each(const Json& objects, const std::string& key);
/// The ref of the first element of that name. Throws if there is none.
std::string ref_named(const Json& elements, const std::string& name);
/// An action's effect, or a failure's code.
std::string outcome_of(const Json& reply);

Words operator+(Words first, const Words& second);

/// The colour at a pixel of a PNG or JPEG file.
Pixel colour_in(const std::string& path, int x, int y);

}  // namespace deskhand::test
