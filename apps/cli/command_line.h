// How a command declares its arguments. The parser stays behind this header: it is slow to compile.
#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "hariko/vector.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace hariko::cli {

/// Exits with status 2. Any other exception is bad input, and exits with status 1.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws UsageError unless the output's name ends in `extension`, such as ".png", in any letter case.
void require_extension(const std::string& path, const std::string& extension);

/// Prints each on a line of its own, after the name of the input that it is about.
void print_warnings(const std::string& file, std::span<const std::string> warnings);

class Argument {
 public:
  explicit Argument(CLI::Option* option) : option_(option) {}

  Argument required();
  /// What the help calls the value.
  Argument value_name(const std::string& name);
  /// Meaningful once the command runs.
  bool given() const;

 private:
  CLI::Option* option_;
};

/// A name without dashes is positional. A variable's value when it is declared is its default.
class Arguments {
 public:
  explicit Arguments(CLI::App& app) : app_(app) {}

  /// The summary is one sentence; the example is a whole command line.
  void describe(const std::string& summary, const std::string& example);
  void accept_anything(const std::string& summary);

  Argument add(const std::string& name, std::string& value, const std::string& help);
  /// An option takes one value each time it is repeated; a positional takes all that remain.
  Argument add(const std::string& name, std::vector<std::string>& values, const std::string& help);
  /// Refuses NaN and infinity. The runtime checks the range.
  Argument add(const std::string& name, double& value, const std::string& help);
  Argument add(const std::string& name, float& value, const std::string& help);
  Argument add(const std::string& name, int& value, const std::string& help);
  Argument add(const std::string& name, Color& value, const std::string& help);
  /// WIDTHxHEIGHT or X,Y.
  Argument add(const std::string& name, Point& value, const std::string& help);
  Argument flag(const std::string& name, bool& value, const std::string& help);

  /// `names` are in the order of the enumeration's values, which start at 0.
  template <class Enum>
  Argument choice(const std::string& name, Enum& value, std::vector<std::string> names,
                  const std::string& help) {
    const auto choose = [&value](std::size_t chosen) { value = static_cast<Enum>(chosen); };
    return choice_by_index(name, static_cast<std::size_t>(value), choose, std::move(names), help);
  }

 private:
  Argument choice_by_index(const std::string& name, std::size_t initial,
                           const std::function<void(std::size_t)>& choose, std::vector<std::string> names,
                           const std::string& help);

  CLI::App& app_;
};

class Command {
 public:
  virtual ~Command() = default;
  /// Binds the command's members to its arguments.
  virtual void declare(Arguments& arguments) = 0;
  /// Fails by throwing.
  virtual void run() = 0;
};

struct NamedCommand {
  const char* name;
  std::unique_ptr<Command> (*make)();
};

/// Prints one line on standard error, after the program's name.
void print_message(std::string message);

/// Parses the arguments, runs the chosen command and returns the exit status.
int run_program(std::span<const NamedCommand> commands, int argc, char** argv);

}  // namespace hariko::cli
