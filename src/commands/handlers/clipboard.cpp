// Declares `clipboard get`, `set` and `clear`.

#include <array>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/handlers/handlers.hpp"
#include "commands/output/serialize.hpp"
#include "commands/table/common_parameters.hpp"
#include "engine/desktop/clipboard.hpp"
#include "os/codecs.hpp"

namespace deskhand {
namespace {

/// The names are in the order of the values of `ClipFormat`.
std::vector<std::string> clip_format_names() { return {"text", "image", "files"}; }

struct ClipReply {
  /// "get", "set" or "clear".
  std::string action;
  std::optional<ClipFormat> format;
  std::optional<std::string> text;
  std::size_t length = 0;
  std::vector<std::string> files;
  /// The file to which the content was written, if any.
  std::string path;
  Rect size;

  bool is_elided() const { return text && character_count(*text) != length; }
};

std::string as_text(const ClipReply& reply) {
  if (reply.text) return escape_controls(*reply.text) + (reply.text->ends_with('\n') ? "" : "\n");
  if (!reply.format) return reply.action == "get" ? "" : "cleared the clipboard\n";
  std::string text;
  if (reply.action == "get" && reply.format == ClipFormat::Files) {
    for (const std::string& file : reply.files) text += formatted("file: {}\n", quote(file));
    return text;
  }
  if (reply.format == ClipFormat::Text) text = formatted("{} characters", reply.length);
  if (reply.format == ClipFormat::Files) text = formatted("{} file(s)", reply.files.size());
  if (reply.format == ClipFormat::Image)
    text = formatted("a picture of {}x{}", reply.size.width, reply.size.height);
  return formatted("the clipboard holds {}{}\n", text,
                   reply.path.empty() ? "" : ": " + quote_if_needed(reply.path));
}

void write_json(const ClipReply& reply, Json& json) {
  json["empty"] = !reply.format;
  if (!reply.format) return;
  json["format"] = clip_format_names().at(static_cast<std::size_t>(*reply.format));
  if (reply.text) json.update({{"text", *reply.text}, {"elided", reply.is_elided()}});
  if (reply.format == ClipFormat::Text) json["length"] = reply.length;
  if (reply.format == ClipFormat::Files) json["files"] = reply.files;
  if (reply.format == ClipFormat::Image)
    json.update({{"width", reply.size.width}, {"height", reply.size.height}});
  if (!reply.path.empty()) json["path"] = reply.path;
}

ClipReply describe_clip(std::string action, const Clip& clip) {
  ClipReply reply{.action = std::move(action), .format = clip.format, .files = clip.paths};
  if (clip.format == ClipFormat::Text) reply.length = character_count(clip.bytes);
  if (clip.format == ClipFormat::Image) {
    const Image image = decode_image(clip.bytes).value_or(Image());
    reply.size = {0, 0, image.width, image.height};
  }
  return reply;
}

Result get_clipboard(Session& session, const Arguments& arguments) {
  constexpr std::size_t max_shown_length = 4000;
  constexpr std::size_t max_files = 100;
  const std::optional<ClipFormat> format =
      choice_in<ClipFormat>(arguments, "format", clip_format_names());
  const std::string out =
      arguments.has("out") ? path_to_write(session.context, *arguments.text("out")) : "";
  if (!out.empty()) require_savable(out, existing_in(arguments));
  const std::optional<Clip> clip = read_clipboard(session, format);
  if (!clip) {
    session.notes.push_back(formatted("the clipboard holds no {}",
                                      arguments.text("format").value_or("text, image or files")));
    return Result::of(ClipReply{.action = "get"});
  }
  ClipReply reply = describe_clip("get", *clip);
  reply.path = out;
  const bool is_picture = clip->format == ClipFormat::Image;
  if (is_picture && out.empty() && !session.context.is_client)
    reply.path = scratch_path(session.context, "pictures", ".png");
  if (!reply.path.empty())
    save_file(reply.path,
              clip->format == ClipFormat::Files ? join(clip->paths, "\n") + "\n" : clip->bytes,
              existing_in(arguments));
  if (clip->format == ClipFormat::Text && out.empty())
    reply.text = arguments.flag("full") ? clip->bytes : elide_middle(clip->bytes, max_shown_length);
  if (reply.is_elided())
    session.notes.push_back(
        formatted("the middle of its {} characters is left out: add --full", reply.length));
  if (reply.files.size() > max_files && !arguments.flag("full")) {
    session.notes.push_back(formatted("{} more files: add --full", reply.files.size() - max_files));
    reply.files.resize(max_files);
  }
  Result result = Result::of(std::move(reply));
  if (is_picture && out.empty()) result.pictures.push_back(clip->bytes);
  return result;
}

Task prepare_clipboard_set(const Arguments& arguments, const Table& /*table*/) {
  const std::array given{arguments.has("text"), arguments.has("image"),
                         !arguments.list("files").empty()};
  if (std::ranges::count(given, true) != 1)
    throw Error(Code::BadArgument, "the clipboard takes one of a text, an image and files",
                "give exactly one of them");
  if (arguments.text("text").value_or("").find('\0') != std::string::npos)
    throw Error(Code::BadArgument, "the text has a NUL in it", "leave that character out");
  return [arguments](Invocation& invocation) {
    const Context& context = invocation.session.context;
    if (!arguments.has("text")) invocation.session.policy.require_no_allowlist("copying a file");
    Clip clip{.bytes = arguments.text("text").value_or("")};
    if (const std::optional<std::string> image = arguments.text("image"))
      clip = clip_of_picture(context, *image);
    if (!arguments.list("files").empty()) clip = clip_of_files(context, arguments.list("files"));
    write_clipboard(invocation.session, clip);
    return Result::of(describe_clip("set", clip));
  };
}

Result clear_clipboard(Invocation& invocation) {
  write_clipboard(invocation.session, std::nullopt);
  return Result::of(ClipReply{.action = "clear"});
}

}  // namespace

void add_clipboard_commands(Table& table) {
  table.add({.name = "clipboard get",
             .group = Group::Programs,
             .tool = "status",
             .read_only = true,
             .runs_in_daemon = true,
             .returns = "Clipboard",
             .summary = "Read the clipboard",
             .details = "If the clipboard holds several formats, files come first, then text, then "
                        "a picture. A picture is written as a PNG file.",
             .parameters = {{.name = "format",
                             .help = "Read only this format",
                             .choices = clip_format_names()},
                            flag("full", "Give a long text whole"),
                            out_parameter(),
                            overwrite_parameter()},
             .prepare = [](const Arguments& arguments, const Table&) {
               return [arguments](Invocation& invocation) {
                 return get_clipboard(invocation.session, arguments);
               };
             }});
  table.add(
      {.name = "clipboard set",
       .group = Group::Programs,
       .tool = "system",
       .runs_in_daemon = true,
       .returns = "Clipboard",
       .needs = "one of text, image and files",
       .summary = "Put text, a picture or files on the clipboard",
       .details =
           "The content is read back, and stays on the clipboard after the command has ended.",
       .parameters = {{.name = "text",
                       .help = "The text to copy",
                       .usage = Usage::Optional,
                       .from_file = true},
                      {.name = "image",
                       .help = "A PNG or JPEG file to copy as a picture",
                       .placeholder = "FILE",
                       .tracing = Tracing::Recorded},
                      {.name = "files",
                       .type = ValueType::TextList,
                       .help = "Files to copy as a file manager does",
                       .placeholder = "FILE",
                       .tracing = Tracing::Recorded}},
       .prepare = prepare_clipboard_set});
  table.add({.name = "clipboard clear",
             .group = Group::Programs,
             .tool = "system",
             .runs_in_daemon = true,
             .returns = "Clipboard",
             .summary = "Empty the clipboard",
             .prepare = [](const Arguments&, const Table&) { return clear_clipboard; }});
}

}  // namespace deskhand
