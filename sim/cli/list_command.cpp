#include <fmt/core.h>

#include <coinsim/sim/cli/command.hpp>
#include <coinsim/sim/reference/reference.hpp>
#include <coinsim/sim/study/plugins.hpp>

namespace coinsim {
namespace {

class ListCommand : public Command {
public:
    void declare(Parameters& parameters) override {
        parameters.add("NAME", name_, "A model, a section such as device, or a key")
            .only_if([this] { return !schema_ && !markdown_; }, "no whole document is asked for");
        parameters.add("--plugin", plugins_, "Includes the models of a plug-in");
        parameters.add("--schema", schema_, "Prints the JSON Schema of a study, for editors");
        parameters.add("--markdown", markdown_, "Prints the reference page")
            .only_if([this] { return !schema_; }, "--schema is absent");
    }

    int run() override {
        for (const std::filesystem::path& plugin : plugins_) {
            load_study_plugin(std::filesystem::weakly_canonical(std::filesystem::absolute(plugin)));
        }
        fmt::print("{}", text(Catalogue()));
        return 0;
    }

private:
    std::string text(const Catalogue& catalogue) const {
        if (schema_) {
            return study_schema(catalogue).dump(1) + '\n';
        }
        if (markdown_) {
            return reference_page(catalogue);
        }
        return name_ ? describe(catalogue, *name_)
                     : list_models(catalogue) +
                           "\ncoinsim list NAME shows the keys of a model, or of study, device, "
                           "hardware or simulation.\n";
    }

    std::optional<std::string> name_;
    std::vector<std::filesystem::path> plugins_;
    bool schema_ = false;
    bool markdown_ = false;
};

const Registration<ListCommand> list_command("list", "List the models, or describe their keys");

}  // namespace
}  // namespace coinsim
