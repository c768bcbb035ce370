#include "cli/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>

#include "io/color_text.h"
#include "io/file.h"

namespace hariko::cli {
namespace {

constexpr int bad_input = 1;
constexpr int bad_usage = 2;

template <class Number>
Number parse_number(const std::string& name, std::string_view text) {
  Number value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) {
    const char* kind = std::is_integral_v<Number> ? "whole" : "finite";
    throw UsageError(fmt::format("{}: expected a {} number, found '{}'", name, kind, text));
  }
  return value;
}

CLI::Option* add_parsed(CLI::App& app, const std::string& name, const std::string& help,
                        const std::function<void(const std::string&)>& parse) {
  return app.add_option_function<std::string>(name, parse, help);
}

template <class Number>
Argument add_number(CLI::App& app, const std::string& name, Number& value, const std::string& help) {
  auto* option = add_parsed(
      app, name, help, [&value, name](const std::string& text) { value = parse_number<Number>(name, text); });
  return Argument(option->type_name("N")->default_str(value == 0 ? "" : fmt::format("{}", value)));
}

int report(int status, std::string message) {
  print_message(std::move(message));
  return status;
}

}  // namespace

void print_message(std::string message) {
  std::ranges::replace_if(message, [](unsigned char c) { return c < ' '; }, ' ');
  fmt::print(stderr, "hariko: {}\n", message);
}

void print_warnings(const std::string& file, std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) {
    print_message(fmt::format("{}: warning: {}", file, warning));
  }
}

void require_extension(const std::string& path, const std::string& extension) {
  if (io::extension_of(path) != extension) {
    throw UsageError(fmt::format("{}: the output's extension must be {}", path, extension));
  }
}

Argument Argument::required() {
  return Argument(option_->required()->default_str(""));
}

Argument Argument::value_name(const std::string& name) {
  return Argument(option_->type_name(name));
}

bool Argument::given() const {
  return option_->count() > 0;
}

void Arguments::describe(const std::string& summary, const std::string& example) {
  app_.description(summary);
  app_.footer("Example:\n  " + example);
}

void Arguments::accept_anything(const std::string& summary) {
  app_.description(summary);
  app_.allow_extras();
}

Argument Arguments::add(const std::string& name, std::string& value, const std::string& help) {
  return Argument(
      app_.add_option(name, value, help)->type_name(name.starts_with('-') ? "TEXT" : "")->default_str(value));
}

Argument Arguments::add(const std::string& name, std::vector<std::string>& values, const std::string& help) {
  return Argument(
      app_.add_option(name, values, help)->type_name("")->allow_extra_args(!name.starts_with('-')));
}

Argument Arguments::add(const std::string& name, double& value, const std::string& help) {
  return add_number(app_, name, value, help);
}

Argument Arguments::add(const std::string& name, float& value, const std::string& help) {
  return add_number(app_, name, value, help);
}

Argument Arguments::add(const std::string& name, int& value, const std::string& help) {
  return add_number(app_, name, value, help);
}

Argument Arguments::add(const std::string& name, Color& value, const std::string& help) {
  auto* option = add_parsed(app_, name, help, [&value, name](const std::string& text) {
    const auto color = io::parse_color(text);
    if (!color) {
      throw UsageError(fmt::format("{}: expected a colour such as '#rrggbbaa', found '{}'", name, text));
    }
    value = *color;
  });
  return Argument(option->type_name("COLOR")->default_str(io::color_text(value)));
}

Argument Arguments::add(const std::string& name, Point& value, const std::string& help) {
  auto* option = add_parsed(app_, name, help, [&value, name](const std::string& text) {
    const std::size_t split = text.find_first_of("xX,");
    if (split == std::string::npos) {
      throw UsageError(fmt::format("{}: expected two numbers such as 640x480, found '{}'", name, text));
    }
    value = {parse_number<double>(name, text.substr(0, split)),
             parse_number<double>(name, text.substr(split + 1))};
  });
  return Argument(
      option->type_name("WxH")->default_str(value == Point{} ? "" : fmt::format("{}x{}", value.x, value.y)));
}

Argument Arguments::flag(const std::string& name, bool& value, const std::string& help) {
  return Argument(app_.add_flag(name, value, help));
}

Argument Arguments::choice_by_index(const std::string& name, std::size_t initial,
                                    const std::function<void(std::size_t)>& choose,
                                    std::vector<std::string> names, const std::string& help) {
  const std::string listed = fmt::format("{}", fmt::join(names, "|"));
  auto* option = add_parsed(app_, name, help, [=](const std::string& text) {
    const auto match = std::ranges::find(names, CLI::detail::to_lower(text));
    if (match == names.end()) {
      throw UsageError(fmt::format("{}: expected {}, found '{}'", name, listed, text));
    }
    choose(match - names.begin());
  });
  return Argument(option->type_name(listed)->default_str(names.at(initial)));
}

int run_program(std::span<const NamedCommand> commands, int argc, char** argv) {
  CLI::App app("Game visuals that look expensive and cost little.", "hariko");
  app.set_version_flag("--version", "hariko " HARIKO_VERSION);
  app.footer(
      "Example:\n  hariko demo -o out\n\n'hariko SUBCOMMAND --help' gives a command's options and an "
      "example.");
  app.require_subcommand(0, 1);
  std::vector<std::unique_ptr<Command>> made;
  Command* chosen = nullptr;
  for (const NamedCommand& entry : commands) {
    Command* command = made.emplace_back(entry.make()).get();
    Arguments arguments(*app.add_subcommand(entry.name)->callback([&chosen, command] { chosen = command; }));
    command->declare(arguments);
  }
  try {
    app.parse(argc, argv);
    if (chosen == nullptr) {
      fmt::print(stderr, "{}", app.help());
      return bad_usage;
    }
    chosen->run();
    return 0;
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return report(bad_usage, fmt::format("{} (see --help)", error.what()));
  } catch (const UsageError& error) {
    return report(bad_usage, error.what());
  } catch (const std::bad_alloc&) {
    return report(bad_input, "out of memory");
  } catch (const std::exception& error) {
    return report(bad_input, error.what());
  }
}

}  // namespace hariko::cli
