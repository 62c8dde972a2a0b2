#include "commands/parsing/input_steps.hpp"

#include <array>
#include <cmath>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/handlers/capture.hpp"
#include "commands/parsing/json_input.hpp"
#include "commands/table/edit_parameters.hpp"
#include "platform/conventions.hpp"

namespace deskhand {
namespace {

constexpr std::size_t max_input_steps = 1000;

/// Parses "250ms" or "0.4s". The unit is required, because a bare number could mean either.
Duration parse_duration(const std::string& text) {
  constexpr double an_hour = 3'600'000;
  const bool is_milli = text.ends_with("ms");
  const std::optional<double> number =
      text.ends_with('s') ? parse_number(trim(text.substr(0, text.size() - (is_milli ? 2 : 1))))
                          : std::nullopt;
  const double time = number.value_or(-1) * (is_milli ? 1 : 1000);
  if (time >= 0 && time <= an_hour) return Duration{std::llround(time)};
  throw Error(Code::BadArgument,
              formatted("{} is not a duration of up to an hour", quote(elide_middle(text, 40))),
              R"(write it with its unit, as in "250ms" or "0.4s")");
}

/// Converts "maxWidth" to "max_width".
std::string in_snake_case(const std::string& name) {
  std::string snake;
  for (const char letter : name)
    snake += letter >= 'A' && letter <= 'Z' ? "_" + lower_case({&letter, 1}) : std::string{letter};
  return snake;
}

Parameter needed(std::string_view name, std::string_view help) {
  return {.name = name, .help = help, .usage = Usage::Required};
}

class StepReader {
 public:
  explicit StepReader(std::optional<WindowTarget> window) : window_(std::move(window)) {}

  void read(const Json& step) {
    if (!step.is_object() || step.size() != 1) {
      throw Error(Code::BadArgument, "it is not an object with exactly one key",
                  R"(write each step as {"press": {"key": "enter"}} or {"text": "hello"})");
    }
    verb_ = step.begin().key();
    body_ = &step.begin().value();
    using Reader = void (StepReader::*)();
    constexpr auto readers =
        std::to_array<std::pair<std::string_view, Reader>>({{"down", &StepReader::hold},
                                                            {"up", &StepReader::hold},
                                                            {"press", &StepReader::press},
                                                            {"move", &StepReader::move},
                                                            {"scroll", &StepReader::wheel},
                                                            {"text", &StepReader::text},
                                                            {"invoke", &StepReader::action},
                                                            {"fill", &StepReader::action},
                                                            {"waitFor", &StepReader::wait},
                                                            {"delay", &StepReader::delay},
                                                            {"capture", &StepReader::picture},
                                                            {"record", &StepReader::frames}});
    std::vector<std::string> verbs;
    for (const auto& [name, reader] : readers) {
      if (in_snake_case(verb_) == in_snake_case(verbs.emplace_back(name))) {
        (this->*reader)();
        return;
      }
    }
    throw Error(Code::BadArgument, formatted("{} is not a step", quote(elide_middle(verb_, 40))),
                "use one of " + join(verbs, ", "));
  }

  std::vector<Step> steps;
  /// The number of the step that is being read, from 1.
  std::size_t number = 0;

 private:
  template <typename What>
  void add(What what) {
    steps.push_back({number, std::move(what)});
  }

  Arguments body(const Parameters& parameters) const {
    if (!body_->is_object())
      throw Error(Code::BadArgument,
                  formatted("{} takes an object, not a JSON {}", verb_, body_->type_name()),
                  "see `deskhand help input`");
    Json renamed = Json::object();
    for (const auto& [name, value] : body_->items()) renamed[in_snake_case(name)] = value;
    Arguments arguments = arguments_from_json({.name = verb_, .parameters = parameters}, renamed);
    arguments.require(parameters);
    return arguments;
  }

  std::optional<TargetQuery> target(const Arguments& arguments, std::string_view name,
                                    Points points) const {
    const std::optional<std::string> given = arguments.text(name);
    if (!given) return std::nullopt;
    TargetQuery query{.target = parse_target(*given)};
    if (std::holds_alternative<Selector>(query.target)) query.window = window_;
    validate(query, points);
    return query;
  }

  void move_first(const Arguments& arguments, std::string_view name) {
    if (const std::optional<TargetQuery> to = target(arguments, name, Points::Allowed))
      add(step::Move{*to});
  }

  Arguments key_or_button(const Parameters& more) const {
    Arguments arguments =
        body(Parameters{{.name = "key"}, {.name = "button", .choices = button_names()}} + more);
    if (arguments.has("key") == arguments.has("button"))
      throw Error(Code::BadArgument, formatted("{} takes either a key or a button", verb_),
                  R"(write {"key": "ctrl"} or {"button": "left"})");
    return arguments;
  }

  void hold() {
    const Arguments arguments = key_or_button({});
    const std::optional<Button> button = choice_in<Button>(arguments, "button", button_names());
    add(step::Hold{button ? step::Held(*button)
                          : step::Held(parse_one_key(*arguments.text("key"), shortcut_modifier())),
                   verb_ == "down"});
  }

  void press() {
    const Arguments arguments = key_or_button({{.name = "to"}});
    move_first(arguments, "to");
    if (const std::optional<Button> button =
            choice_in<Button>(arguments, "button", button_names())) {
      add(step::Press{*button});
      return;
    }
    const std::string key = *arguments.text("key");
    for (const Chord& chord : character_count(key) == 1
                                  ? std::vector{Chord{{}, parse_one_key(key)}}
                                  : parse_keys({&key, 1}, shortcut_modifier()))
      add(step::Press{chord});
  }

  void move() {
    const std::vector<std::string> eases{"linear", "easein", "easeout", "easeinout"};
    const Arguments arguments = body({needed("to", "A point or a control"),
                                      {.name = "over"},
                                      {.name = "ease", .choices = eases}});
    add(step::Move{*target(arguments, "to", Points::Allowed),
                   parse_duration(arguments.text("over").value_or("0s")),
                   choice_in<Ease>(arguments, "ease", eases).value_or(Ease::Linear)});
  }

  void wheel() {
    const Arguments arguments = body(
        {whole_number("dy", "", -1000, 1000), whole_number("dx", "", -1000, 1000), {.name = "at"}});
    move_first(arguments, "at");
    const int up = arguments.integer("dy").value_or(0);
    const int right = arguments.integer("dx").value_or(0);
    add(step::Wheel{up > 0 ? Direction::Up : Direction::Down, std::abs(up)});
    if (right != 0)
      add(step::Wheel{right > 0 ? Direction::Right : Direction::Left, std::abs(right)});
  }

  void text() {
    if (!body_->is_string())
      throw Error(Code::BadArgument,
                  formatted("text takes a string, not a JSON {}", body_->type_name()),
                  R"(write {"text": "hello"})");
    step::Text typed{keystrokes_for(body_->get_ref<const std::string&>())};
    keystrokes_ += typed.keys.size();
    if (keystrokes_ > max_keystrokes)
      throw Error(Code::TooLarge,
                  formatted("more than {} keystrokes in one command", max_keystrokes),
                  "use a fill step for long text");
    add(std::move(typed));
  }

  void action() {
    const bool fills = verb_ == "fill";
    const Arguments arguments = body(
        Parameters{target_parameter(Usage::Required)} +
        (fills ? Parameters{needed("value", "The new text"), commit_parameter(), submit_parameter()}
               : Parameters()));
    add(ActionRequest{.action = fills ? action::Any(action::Fill{*arguments.text("value"),
                                                                 edit_end_in(arguments)})
                                      : action::Click{},
                      .target = target(arguments, "target", Points::Refused),
                      .report = Report::Quiet});
  }

  void wait() {
    const Arguments arguments =
        body({target_parameter(Usage::Required), needed("timeout", R"(Such as "5s")")});
    step::WaitFor wait{*target(arguments, "target", Points::Refused)};
    wait.target.timeout = parse_duration(*arguments.text("timeout"));
    add(std::move(wait));
  }

  void delay() {
    add(parse_duration(*body({needed("duration", R"(Such as "250ms")")}).text("duration")));
  }

  void picture() {
    const Arguments arguments =
        body(Parameters{point_parameter(Usage::Required), {.name = "path"}} + capture_parameters());
    add(capture_request(arguments, target(arguments, "target", Points::Allowed), "path"));
  }

  void frames() {
    const Arguments arguments =
        body(Parameters{
                 point_parameter(Usage::Required), {.name = "output_dir"}, flag("background", "")} +
             record_parameters());
    add(step::Record{
        record_request(arguments, target(arguments, "target", Points::Allowed), "output_dir"),
        arguments.flag("background")});
    constexpr int max_at_once = 4;
    if (arguments.flag("background") && ++in_background_ > max_at_once)
      throw Error(Code::TooLarge,
                  formatted("more than {} recordings in the background", max_at_once));
  }

  std::optional<WindowTarget> window_;
  std::string verb_;
  const Json* body_ = nullptr;
  std::size_t keystrokes_ = 0;
  int in_background_ = 0;
};

}  // namespace

std::vector<Step> parse_steps(const std::string& text, const std::optional<WindowTarget>& window) {
  const Json steps = parse_request(text);
  if (!steps.is_array() || steps.empty()) {
    throw Error(Code::BadArgument, "the steps are not a JSON array with something in it",
                R"(write [{"press": {"button": "left", "to": "w3@40,20"}}, {"text": "hello"}])");
  }
  if (steps.size() > max_input_steps)
    throw Error(
        Code::TooLarge,
        formatted("input has at most {} steps, and this has {}", max_input_steps, steps.size()),
        "split it");
  StepReader reader(window);
  for (const Json& step : steps) {
    try {
      ++reader.number;
      reader.read(step);
    } catch (const Error& error) {
      throw Error(error.code,
                  formatted("step {}: {}; nothing was sent", reader.number, error.what()),
                  error.hint);
    }
  }
  return std::move(reader.steps);
}

}  // namespace deskhand
