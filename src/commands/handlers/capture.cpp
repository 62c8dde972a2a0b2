#include "commands/handlers/capture.hpp"

#include <array>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/handlers/handlers.hpp"
#include "commands/output/serialize.hpp"

namespace deskhand {
namespace {

constexpr int max_side_pixels = 32'767;

Parameters framing_parameters() {
  return {{.name = "region",
           .help = "Only this part of the target, as x,y,width,height",
           .placeholder = "X,Y,W,H",
           .tracing = Tracing::Recorded},
          outside_core(
              whole_number("max_width", "Shrink to this width (default 2000)", 1, max_side_pixels)),
          outside_core(whole_number("max_height", "Shrink to this height (default 2000)", 1,
                                    max_side_pixels)),
          {.name = "format",
           .help = "The picture's format (default png)",
           .choices = {"png", "jpeg"},
           .mcp = McpListing::OutsideCore},
          outside_core(whole_number("quality", "JPEG quality, up to 100 (default 90)", 1, 100)),
          overwrite_parameter()};
}

Rect parse_region(const std::string& text) {
  const std::vector<std::string_view> parts = split(text, ',');
  const auto number = [&](std::size_t index, std::int64_t least) {
    const std::int64_t value =
        parts.size() == 4 ? parse_integer(trim(parts[index])).value_or(-1) : -1;
    if (value >= least && value <= std::numeric_limits<int>::max()) return static_cast<int>(value);
    throw Error(Code::BadArgument, formatted("{} is not a region", quote(elide_middle(text, 40))),
                "write X,Y,WIDTH,HEIGHT in pixels from the target's top left, as in 0,0,400,300");
  };
  return {number(0, 0), number(1, 0), number(2, 1), number(3, 1)};
}

Encoding encoding_in(const Arguments& arguments, const std::string& path) {
  const std::string name = lower_case(path);
  std::string implied = name.ends_with(".png") ? "png" : "";
  if (name.ends_with(".jpg") || name.ends_with(".jpeg")) implied = "jpeg";
  const std::string format = arguments.text("format").value_or(implied);
  if (!implied.empty() && format != implied) {
    throw Error(Code::BadArgument,
                formatted("the format is {}, and the file's name says {}", format, implied),
                "change one of them");
  }
  return {format == "jpeg" ? Encoding::Format::Jpeg : Encoding::Format::Png,
          arguments.integer("quality").value_or(Encoding().quality)};
}

Framing framing_in(const Arguments& arguments, std::optional<TargetQuery> target,
                   const std::string& path) {
  if (const auto* point = target ? std::get_if<FramePoint>(&target->target) : nullptr;
      point != nullptr && point->offset) {
    throw Error(Code::BadArgument,
                formatted("{} is a point, and a picture needs an area", to_string(target->target)),
                formatted("give {} with --region X,Y,WIDTH,HEIGHT", point->frame));
  }
  Framing framing{.target = std::move(target),
                  .window = window_in(arguments),
                  .encoding = encoding_in(arguments, path)};
  if (const std::optional<std::string> region = arguments.text("region"))
    framing.region = parse_region(*region);
  framing.max_width = arguments.integer("max_width").value_or(framing.max_width);
  framing.max_height = arguments.integer("max_height").value_or(framing.max_height);
  return framing;
}

struct Preset {
  std::string_view name;
  double rate;
  std::size_t frames;
};

constexpr auto presets =
    std::to_array<Preset>({{"slow", 3, 30}, {"medium", 6, 30}, {"fast", 9, 9}, {"instant", 12, 6}});

double scale_of(const ImageRecord& record) {
  return static_cast<double>(record.width) / record.rect.width;
}

/// Returns a line such as `img:4 800x600 of the screen at 10,20 1600x1200, scale 0.5`.
std::string picture_line(std::uint64_t number, const ImageRecord& record,
                         const std::optional<Window>& window) {
  const std::string scale =
      record.width == record.rect.width ? "" : formatted(", scale {:.3g}", scale_of(record));
  return formatted("img:{} {}x{} of {} at {}{}", number, record.width, record.height,
                   window ? short_label(*window) : "the screen", to_string(record.rect), scale);
}

void write_picture(std::uint64_t number, const ImageRecord& record, Json& json) {
  json["image"] = formatted("img:{}", number);
  json["width"] = record.width;
  json["height"] = record.height;
  json["scale"] = scale_of(record);
  json["rect"] = json_of(record.rect);
}

std::string point_in(const Capture& shot, Point point) {
  return to_string(FramePoint{formatted("img:{}", shot.number), point});
}

Task prepare_capture(const Arguments& arguments, const Table& /*table*/) {
  return [request = capture_request(arguments, target_in(arguments, "target", Points::Allowed),
                                    "out")](Invocation& invocation) {
    Capture shot = capture(invocation.session, request);
    std::string file = std::move(shot.file);
    Result result = Result::of(std::move(shot));
    result.pictures.push_back(std::move(file));
    return result;
  };
}

Task prepare_record(const Arguments& arguments, const Table& /*table*/) {
  return [request = record_request(arguments, target_in(arguments, "target", Points::Allowed),
                                   "out_dir")](Invocation& invocation) {
    invocation.allow(request.length());
    return Result::of(Recorder(invocation.session, request).finish());
  };
}

}  // namespace

Parameters capture_parameters() {
  return framing_parameters() +
         Parameters{flag("annotate", "Draw each control's ref on the picture"),
                    flag("ocr", "Read the picture's text, with points to click"),
                    {.name = "ocr_filter",
                     .type = ValueType::TextList,
                     .help = "List only OCR text that contains one of these texts",
                     .placeholder = "TEXT",
                     .tracing = Tracing::Recorded,
                     .mcp = McpListing::OutsideCore},
                    {.name = "language",
                     .help = "The OCR language, such as eng or deu",
                     .placeholder = "NAME",
                     .tracing = Tracing::Recorded,
                     .mcp = McpListing::OutsideCore}};
}

Parameters record_parameters() {
  std::vector<std::string> names(presets.size());
  std::ranges::transform(presets, names.begin(), &Preset::name);
  return Parameters{
             {.name = "preset",
              .help = "The length: slow is 10 s, medium 5 s, fast 1 s (the default), instant 0.5 s",
              .choices = names},
             {.name = "fps",
              .type = ValueType::Number,
              .help = "Frames a second",
              .placeholder = "N",
              .lowest = 0.1,
              .highest = 60},
             whole_number("frames", "How many frames", 1, 600)} +
         framing_parameters();
}

CaptureRequest capture_request(const Arguments& arguments, std::optional<TargetQuery> target,
                               std::string_view path) {
  CaptureRequest request{.path = arguments.text(path).value_or(""),
                         .existing = existing_in(arguments),
                         .annotate = arguments.flag("annotate"),
                         .budget = budget_in(arguments)};
  if (arguments.has(path) && request.path.empty())
    throw Error(Code::BadArgument, formatted("{} is empty", path));
  request.framing = framing_in(arguments, std::move(target), request.path);
  const OcrRequest ocr{arguments.list("ocr_filter"), arguments.text("language").value_or("")};
  if (std::ranges::any_of(ocr.filters,
                          [](const std::string& filter) { return trim(filter).empty(); })) {
    throw Error(Code::BadArgument, "an OCR filter is blank", "leave it out to read all the text");
  }
  if (ocr.language.find_first_not_of(
          "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+") !=
      std::string::npos) {
    throw Error(
        Code::BadArgument,
        formatted("{} is not a language of Tesseract's", quote(elide_middle(ocr.language, 40))),
        "write it as in deu, or deu+eng");
  }
  if (arguments.flag("ocr") || !ocr.filters.empty() || !ocr.language.empty()) request.ocr = ocr;
  return request;
}

RecordRequest record_request(const Arguments& arguments, std::optional<TargetQuery> target,
                             std::string_view folder) {
  const Preset& preset =
      *std::ranges::find(presets, arguments.text("preset").value_or("fast"), &Preset::name);
  if (!arguments.has(folder))
    throw Error(Code::BadArgument, formatted("{} is missing", folder),
                "name the folder for the frames");
  return {.framing = framing_in(arguments, std::move(target), ""),
          .folder = *arguments.text(folder),
          .existing = existing_in(arguments),
          .rate = arguments.number("fps").value_or(preset.rate),
          .frames = arguments.count("frames").value_or(preset.frames)};
}

std::string as_text(const Capture& shot) {
  std::string text = picture_line(shot.number, shot.record, shot.window) +
                     (shot.path.empty() ? "" : ": " + quote_if_needed(shot.path)) + "\n";
  for (const Element& element : shot.elements.value_or(std::vector<Element>()))
    text += element_line(element) + "\n";
  for (const Phrase& phrase : shot.text.value_or(std::vector<Phrase>()))
    text += formatted("{} {}\n", point_in(shot, phrase.point), quote(phrase.text));
  if (shot.omitted > 0)
    return text + formatted("… {} more: take a --region, or raise --budget\n", shot.omitted);
  return shot.text && shot.text->empty() ? text + "no text was found\n" : text;
}

void write_json(const Capture& shot, Json& json) {
  write_picture(shot.number, shot.record, json);
  if (!shot.path.empty()) json["path"] = shot.path;
  if (shot.window) json["window"] = json_of(*shot.window);
  if (shot.elements) json["elements"] = json_of(*shot.elements);
  if (shot.elements || shot.text) json["omitted"] = shot.omitted;
  if (!shot.text) return;
  Json& phrases = json["text"] = Json::array();
  for (const Phrase& phrase : *shot.text) {
    Json words = Json::array();
    for (const Word& word : phrase.words)
      words.push_back({{"text", word.text},
                       {"point", point_in(shot, word.rect.centre())},
                       {"rect", json_of(word.rect)}});
    phrases.push_back({{"text", phrase.text},
                       {"point", point_in(shot, phrase.point)},
                       {"rect", json_of(phrase.rect)},
                       {"words", words}});
  }
}

std::string as_text(const Recording& recording) {
  return formatted("{}: {} frames in {:.1f} s, {} to {}\n",
                   picture_line(recording.number, recording.record, recording.window),
                   recording.paths.size(), to_seconds(recording.times.back()),
                   quote_if_needed(recording.paths.front()),
                   recording.paths.back().substr(recording.paths.back().find_last_of("/\\") + 1));
}

void write_json(const Recording& recording, Json& json) {
  write_picture(recording.number, recording.record, json);
  Json& frames = json["frames"] = Json::array();
  for (std::size_t index = 0; index < recording.paths.size(); ++index)
    frames.push_back(
        {{"path", recording.paths[index]}, {"seconds", to_seconds(recording.times[index])}});
}

void add_capture_commands(Table& table) {
  const Parameters target{
      {.name = "target",
       .help = "w3, e12, img:4 or monitor:1 (default: the window, or the whole desktop)",
       .usage = Usage::Optional,
       .refers_to = Reference::Control,
       .tracing = Tracing::Recorded}};
  const Parameters selector = hidden_from_mcp(selector_parameters(), {"in", "nth", "timeout"});
  table.add({.name = "capture",
             .group = Group::See,
             .tool = "capture",
             .read_only = true,
             .runs_in_daemon = true,
             .is_core = true,
             .returns = "Capture",
             .mistaken_names = "screenshot screen picture shot ocr",
             .summary = "Take a screenshot, whose pixels can then be clicked as img:4@40,20",
             .details = "A covered window is captured without being raised. Without --out, the "
                        "file goes to the state folder, which keeps the 50 newest pictures.",
             .parameters = target + Parameters{out_parameter()} + capture_parameters() + selector +
                           Parameters{hidden_from_mcp(budget_parameter())},
             .prepare = prepare_capture});
  table.add({.name = "record",
             .group = Group::See,
             .tool = "record",
             .runs_in_daemon = true,
             .exporting = Exporting::Never,
             .returns = "Recording",
             .needs = "out_dir",
             .summary = "Save a series of screenshots to a folder, to show motion",
             .details =
                 "The presets slow, medium, fast and instant take 30, 30, 9 and 6 frames, at 3, "
                 "6, 9 and 12 frames a second. To record while input is sent, use `input`.",
             .parameters = target +
                           Parameters{{.name = "out_dir",
                                       .help = "The folder for the frames; required",
                                       .placeholder = "FOLDER",
                                       .tracing = Tracing::Recorded}} +
                           hidden_from_mcp(record_parameters(), {"format", "quality"}) + selector,
             .prepare = prepare_record});
}

}  // namespace deskhand
