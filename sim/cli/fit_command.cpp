#include <fmt/core.h>

#include <coinsim/devices/fit/fit.hpp>
#include <coinsim/sim/cli/command.hpp>

namespace coinsim {
namespace {

class FitCommand : public Command {
public:
    void declare(Parameters& parameters) override {
        request_.declare(parameters, FitRequest::Spelling::options);
        parameters.add("--out", out_, "The device file to write; its picture goes beside it")
            .required();
    }

    int run() override {
        const FitResult result = fit_device(request_, out_);
        fmt::print("{}\nDevice: {}\nPicture: {}\n", result.summary, out_.string(),
                   fit_picture_path(out_).string());
        for (const std::string& warning : result.warnings) {
            fmt::print(stderr, "warning: {}\n", warning);
        }
        return 0;
    }

private:
    FitRequest request_;
    std::filesystem::path out_;
};

const Registration<FitCommand> fit_command(
    "fit", "Make a device file from switching curves and bitstreams");

}  // namespace
}  // namespace coinsim
