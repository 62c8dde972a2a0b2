// One picture: stored under a handle, perhaps with refs drawn on it, or with its text read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/capture/camera.hpp"
#include "engine/policy/user_files.hpp"
#include "imaging/ocr.hpp"
#include "view/render.hpp"

namespace deskhand {

struct OcrRequest {
  /// Keeps the phrases that have any of these in them; empty keeps all.
  std::vector<std::string> filters;
  /// Tesseract's name for it, such as "deu+eng". Empty for its default.
  std::string language;
};

struct CaptureRequest {
  Framing framing;
  /// Empty for a file in the state folder, or for a client none at all.
  std::string path;
  Existing existing = Existing::Keep;
  bool annotate = false;
  std::optional<OcrRequest> ocr;
  std::size_t budget = default_budget;
};

struct Capture {
  /// The N of `img:N`.
  std::uint64_t number = 0;
  ImageRecord record;
  std::optional<Window> window;
  std::string path;
  /// The encoded picture.
  std::string file;
  /// Those whose refs are drawn on it.
  std::optional<std::vector<Element>> elements;
  /// In the picture's pixels.
  std::optional<std::vector<Phrase>> text;
  /// Elements or phrases that the budget did not hold.
  std::size_t omitted = 0;
};

Capture capture(Session& session, const CaptureRequest& request);

/// ".png" or ".jpg".
std::string_view ending_of(const Encoding& encoding);

}  // namespace deskhand
