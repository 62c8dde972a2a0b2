// Describes the JSON of every result. The reference, `docs json` and the types of the Python and
// Node libraries are made from this description, and the tests check real replies against it.
#pragma once

#include <string_view>
#include <vector>

namespace deskhand {

struct ResultMember {
  /// The name ends in "?" if the member can be absent.
  std::string_view name;
  /// string, integer, number, boolean, object or the name of another type. "[]" after a type makes
  /// an array, and "|" separates alternatives.
  std::string_view type;
  /// The help is empty if the name says enough.
  std::string_view help;
};

struct ResultType {
  std::string_view name;
  /// The type also has all members of this type, if one is named.
  std::string_view base;
  std::string_view help;
  std::vector<ResultMember> members;
};

/// Each type comes after the types that it uses.
std::vector<ResultType> result_types();

}  // namespace deskhand
