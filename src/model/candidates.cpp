#include "model/candidates.hpp"

#include <memory>
#include <utility>

namespace deskhand {

const Candidates& candidates_of(const Error& error) {
  static const Candidates none;
  return error.candidates ? *error.candidates : none;
}

Error with_candidates(Error error, std::vector<Element> elements) {
  error.candidates = std::make_shared<Candidates>(Candidates{.elements = std::move(elements)});
  return error;
}

Error with_candidates(Error error, std::vector<Window> windows) {
  error.candidates = std::make_shared<Candidates>(Candidates{.windows = std::move(windows)});
  return error;
}

Error with_candidates(Error error, std::vector<App> apps) {
  error.candidates = std::make_shared<Candidates>(Candidates{.apps = std::move(apps)});
  return error;
}

}  // namespace deskhand
