// The controls, windows or applications that an error offers in place of what the caller asked for.
#pragma once

#include <vector>

#include "base/error.hpp"
#include "model/app.hpp"
#include "model/element.hpp"
#include "model/window.hpp"

namespace deskhand {

struct Candidates {
  std::vector<Element> elements;
  std::vector<Window> windows;
  std::vector<App> apps;

  bool empty() const { return elements.empty() && windows.empty() && apps.empty(); }
};

/// Returns the candidates of `error`. All lists are empty if the error has no candidates.
const Candidates& candidates_of(const Error& error);

/// Returns `error` with these candidates in place of any that it had.
Error with_candidates(Error error, std::vector<Element> elements);
Error with_candidates(Error error, std::vector<Window> windows);
Error with_candidates(Error error, std::vector<App> apps);

}  // namespace deskhand
