#include <csignal>
#include <list>

#include <CLI/CLI.hpp>

#include <coinsim/core/error.hpp>
#include <coinsim/core/parameter_value.hpp>
#include <coinsim/core/spelling.hpp>
#include <coinsim/sim/cli/command.hpp>
#include <coinsim/sim/study/hash.hpp>

namespace coinsim {
namespace {

/// Paths stay as they were typed, so that messages show them so.
void assign_words(const Parameter& parameter, const std::vector<std::string>& words) {
    if (parameter.type == Parameter::Type::path) {
        parameter.set({words.begin(), words.end()});
        return;
    }
    Json values = Json::array();
    for (const std::string& word : words) {
        const bool is_text = parameter.type == Parameter::Type::text || !Json::accept(word);
        values.push_back(is_text ? Json(word) : Json::parse(word));
    }
    assign(parameter, parameter.count == Parameter::Count::list ? values : values.back(),
           parameter.name, {"command line", {}});
}

std::string help_for(const Parameter& parameter) {
    const Json value = current_value(parameter);
    const bool shows_default = !parameter.is_required && !value.empty() && value.dump() != R"("")";
    return parameter.meaning +
           (parameter.choices.empty() ? "" : ": " + accepted_values(parameter)) +
           (shows_default ? " [" + value.dump() + "]" : "");
}

CLI::Option* add_argument(CLI::App& app, const Parameter& parameter) {
    if (parameter.type == Parameter::Type::flag) {
        return app.add_flag(parameter.name, parameter.meaning);
    }
    CLI::Option* option = app.add_option(parameter.name, CLI::callback_t(), help_for(parameter));
    if (parameter.count == Parameter::Count::list) {
        option->expected(1, -1)->take_all()->allow_extra_args(!parameter.name.starts_with("--"));
    }
    const bool is_number =
        parameter.type == Parameter::Type::integer || parameter.type == Parameter::Type::number;
    const char* word = parameter.type == Parameter::Type::path ? "PATH" : "TEXT";
    return option->required(parameter.is_required)->type_name(is_number ? "N" : word);
}

class Subcommand {
public:
    Subcommand(CLI::App& program, const RegistryEntry& entry)
        : command_(std::static_pointer_cast<Command>(entry.create())),
          app_(program.add_subcommand(entry.name, entry.summary)) {
        app_->group(entry.summary.empty() ? "" : "Commands");
        command_->declare(parameters_);
        for (const Parameter& parameter : parameters_.all()) {
            options_.emplace_back(&parameter, add_argument(*app_, parameter));
        }
    }

    bool was_chosen() const { return app_->parsed(); }

    int run() const {
        for (const auto& [parameter, option] : options_) {
            if (option->count() > 0) {
                assign_words(*parameter, option->results());
            }
        }
        for (const auto& [parameter, option] : options_) {
            if (option->count() > 0 && parameter->applies && !parameter->applies()) {
                throw InputError("{} is not used: it applies only when {}.", parameter->name,
                                 parameter->condition);
            }
        }
        for (const auto& step : parameters_.steps()) {
            step();
        }
        return command_->run();
    }

private:
    std::shared_ptr<Command> command_;
    CLI::App* app_;
    Parameters parameters_;
    std::vector<std::pair<const Parameter*, CLI::Option*>> options_;
};

int dispatch(int argc, char** argv) {
    CLI::App program("Simulates stochastic hardware: accuracy against energy and cycles.",
                     "coinsim");
    program.set_version_flag("--version", [] { return "coinsim " + version(); });
    program.require_subcommand(0, 1);
    std::list<Subcommand> commands;
    std::vector<std::string> names;
    for (const RegistryEntry* entry : registered(Command::kind)) {
        commands.emplace_back(program, *entry);
        if (!entry->summary.empty()) {
            names.push_back(entry->name);
        }
    }
    try {
        program.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (program.get_subcommands().empty() && argv[1][0] != '-') {
            throw InputError("there is no command \"{}\". {}", argv[1], suggest(argv[1], names));
        }
        return program.exit(error) == 0 ? 0 : 2;
    }
    for (const Subcommand& command : commands) {
        if (command.was_chosen()) {
            return command.run();
        }
    }
    fmt::print(stderr, "{}", program.help());
    return 2;
}

int report_error(const std::exception& error, int status) {
    std::fprintf(stderr, "coinsim: %s\n", error.what());
    return status;
}

}  // namespace

int run_command_line(int argc, char** argv) {
    std::signal(SIGXFSZ, SIG_IGN);  // A file size limit then fails a write, as a full disk does.
    try {
        const int status = dispatch(argc, argv);
        if (std::fflush(stdout) != 0) {
            throw std::system_error(errno, std::generic_category(), "cannot write to stdout");
        }
        return status;
    } catch (const InputError& error) {
        return report_error(error, 2);
    } catch (const std::exception& error) {
        return report_error(error, 1);
    }
}

}  // namespace coinsim
