// The results of `get` that describe a selection, a caret or a format.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/table/result.hpp"
#include "model/ref.hpp"
#include "model/rich_text.hpp"

namespace deskhand {

struct SelectedText {
  ElementRef ref;
  std::string text;
  std::optional<TextSpan> span;
};

struct SelectedItems {
  ElementRef ref;
  std::vector<std::string> names;
};

struct Caret {
  ElementRef ref;
  std::optional<std::size_t> offset;
  /// The text around the caret, quoted.
  std::string context;
};

struct Formats {
  struct Run {
    /// The start and the end of the run's text.
    std::string preview;
    TextRun run;
  };

  ElementRef ref;
  std::vector<Run> runs;
};

std::string as_text(const SelectedText& selected);
std::string as_text(const SelectedItems& selected);
std::string as_text(const Caret& caret);
std::string as_text(const Formats& formats);
void write_json(const SelectedText& selected, Json& json);
void write_json(const SelectedItems& selected, Json& json);
void write_json(const Caret& caret, Json& json);
void write_json(const Formats& formats, Json& json);

}  // namespace deskhand
