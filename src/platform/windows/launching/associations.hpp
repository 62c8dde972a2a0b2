// Asks Windows which application opens a document or a URI.
#pragma once

#include <string>

#include "base/deadline.hpp"
#include "model/app.hpp"

namespace deskhand::win {

/// `path` is the absolute path of a file or a folder that exists. Throws `not_found` if no
/// application opens it.
Opening opening_of_document(const std::string& path, Deadline deadline);

/// Throws `not_found` if no application opens URIs of this scheme, and `bad_argument` for a URI
/// that is malformed or that could name a program.
Opening opening_of_uri(const std::string& uri, Deadline deadline);

}  // namespace deskhand::win
