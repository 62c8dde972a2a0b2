// Converts between a clip and the typed forms in which X11 and Wayland pass it around.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "platform/clipboard.hpp"

namespace deskhand {

/// The content of a clipboard in each form that its owner offers, by the name of the form's type.
using Offer = std::map<std::string, std::string>;

Offer offer_of(const Clip& clip);

/// Returns the types that can hold the format, the best type first.
std::vector<std::string> types_of(ClipFormat format);

/// Returns nothing if the bytes hold nothing of the format. `type` is one of `types_of(format)`.
std::optional<Clip> clip_from(ClipFormat format, const std::string& type, std::string bytes);

}  // namespace deskhand
