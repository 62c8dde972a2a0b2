// windeskctl's names for keys.
#pragma once

#include <map>
#include <string>

namespace deskhand {

/// Remembers how the caller spelled the keys of one `input`. The original reports a key by the
/// caller's name for the key, such as `win`, where deskhand would say `super`.
class KeySpellings {
 public:
  /// Notes the key of a step whose verb is `verb`. `name` is in lower case. Throws `bad_argument`,
  /// with the nearest of the original's names, if `name` is no key.
  void add(const std::string& verb, const std::string& name);
  /// Returns the caller's name for the key or button that deskhand calls `own`.
  std::string spelling_of(const std::string& own) const;
  /// Puts the caller's names into the list of released keys that ends a failure's message.
  std::string respell_failure(const std::string& message) const;

 private:
  /// Maps deskhand's name of each key that went down to the caller's name.
  std::map<std::string, std::string> spellings_;
};

}  // namespace deskhand
