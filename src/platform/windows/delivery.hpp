// Marks an error with whether the program may already have received a change. The engine derives
// `retry_safe` from these marks.
#pragma once

#include <utility>

#include "base/error.hpp"

namespace deskhand::win {

/// Runs `work`, which sends no change to the program, and marks any error that it throws.
template <typename Work>
auto before_sending(const Work& work) {
  try {
    return work();
  } catch (Error& error) {
    throw std::move(error).before_delivery();
  }
}

/// Runs `work`, which follows a change that was sent, and marks any error that it throws.
template <typename Work>
auto after_sending(const Work& work) {
  try {
    return work();
  } catch (Error& error) {
    throw std::move(error).after_delivery();
  }
}

}  // namespace deskhand::win
