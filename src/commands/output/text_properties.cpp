#include "commands/output/text_properties.hpp"

#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {
namespace {

std::string words_for(const TextFormat& format) {
  std::vector<std::string> words;
  if (!format.font.empty()) words.push_back(quote(format.font));
  if (format.size > 0) words.push_back(formatted("{:g} pt", format.size));
  if (format.bold) words.emplace_back("bold");
  if (format.italic) words.emplace_back("italic");
  if (format.underline) words.emplace_back("underline");
  if (format.strikethrough) words.emplace_back("strikethrough");
  if (!format.color.empty()) words.push_back("color " + format.color);
  if (!format.background.empty()) words.push_back("background " + format.background);
  if (!format.style.empty()) words.push_back("style " + quote(format.style));
  if (!format.link.empty()) words.push_back("link " + quote(format.link));
  return words.empty() ? "plain" : join(words, ", ");
}

Json json_of_span(TextSpan span) { return {{"begin", span.begin}, {"end", span.end}}; }

Json json_of_run(const Formats::Run& each) {
  const TextFormat& format = each.run.format;
  Json json{{"text", each.preview},          {"range", json_of_span(each.run.span)},
            {"bold", format.bold},           {"italic", format.italic},
            {"underline", format.underline}, {"strikethrough", format.strikethrough}};
  if (!format.font.empty()) json["font"] = format.font;
  if (format.size > 0) json["size"] = format.size;
  if (!format.color.empty()) json["color"] = format.color;
  if (!format.background.empty()) json["background"] = format.background;
  if (!format.style.empty()) json["style"] = format.style;
  if (!format.link.empty()) json["link"] = format.link;
  return json;
}

void write_property(Json& json, ElementRef ref, std::string_view name) {
  json["ref"] = ref.text();
  json["property"] = name;
}

}  // namespace

std::string as_text(const SelectedText& selected) {
  return selected.span ? escape_controls(selected.text) + "\n" : "";
}

std::string as_text(const SelectedItems& selected) {
  std::string text;
  for (const std::string& name : selected.names) text += quote(name) + "\n";
  return text;
}

std::string as_text(const Caret& caret) {
  return caret.offset ? formatted("{} {}\n", *caret.offset, caret.context) : "";
}

std::string as_text(const Formats& formats) {
  std::string text;
  for (const Formats::Run& each : formats.runs)
    text += formatted("{}: {}\n", quote(each.preview), words_for(each.run.format));
  return text;
}

void write_json(const SelectedText& selected, Json& json) {
  write_property(json, selected.ref, "selection");
  json["value"] = selected.text;
  if (selected.span) json["range"] = json_of_span(*selected.span);
}

void write_json(const SelectedItems& selected, Json& json) {
  write_property(json, selected.ref, "selection");
  json["value"] = selected.names;
}

void write_json(const Caret& caret, Json& json) {
  write_property(json, caret.ref, "caret");
  if (caret.offset) json["value"] = *caret.offset;
}

void write_json(const Formats& formats, Json& json) {
  write_property(json, formats.ref, "format");
  Json& runs = json["value"] = Json::array();
  for (const Formats::Run& each : formats.runs) runs.push_back(json_of_run(each));
}

}  // namespace deskhand
