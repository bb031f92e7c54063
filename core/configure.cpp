#include <coinsim/core/configure.hpp>
#include <coinsim/core/resolve.hpp>

namespace coinsim {

void configure_from_text(const std::function<void(Parameters&)>& declare, std::string_view json) {
    const Origin origin{"settings", std::filesystem::current_path()};
    resolve(declare, Settings(parse_json(json, origin.name), origin)).require_all_used();
}

}  // namespace coinsim
