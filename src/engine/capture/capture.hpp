// Takes one picture and gives it an `img:N` handle. On request, draws refs on the picture or reads
// its text.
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
  /// Keeps only the phrases that contain one of these texts. An empty list keeps all phrases.
  std::vector<std::string> filters;
  /// Tesseract's name for the language, such as "deu+eng". If it is empty, the default is used.
  std::string language;
};

struct CaptureRequest {
  Framing framing;
  /// Where to save the picture. If the path is empty, the picture is saved in the state folder, or
  /// for a client is not saved at all.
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
  /// The elements whose refs are drawn on the picture.
  std::optional<std::vector<Element>> elements;
  /// The recognised text. Its coordinates are pixels of the picture.
  std::optional<std::vector<Phrase>> text;
  /// The number of elements or phrases that did not fit the budget.
  std::size_t omitted = 0;
};

Capture capture(Session& session, const CaptureRequest& request);

/// Returns ".png" or ".jpg".
std::string_view ending_of(const Encoding& encoding);

}  // namespace deskhand
