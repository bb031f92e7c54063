#include <Random123/threefry.h>

#include <coinsim/core/random_stream.hpp>

namespace coinsim {
namespace {

enum KeyDomain : std::uint64_t { seed_domain, index_domain, letter_domain };

}  // namespace

RandomStream::RandomStream(std::uint64_t seed) {
    key_ = derive(seed, seed_domain).key_;
}

RandomStream RandomStream::child(std::uint64_t index) const {
    return derive(index, index_domain);
}

RandomStream RandomStream::child(std::string_view name) const {
    RandomStream stream = derive(name.size(), letter_domain);
    for (const unsigned char letter : name) {
        stream = stream.derive(letter, letter_domain);
    }
    return stream;
}

RandomStream RandomStream::derive(std::uint64_t value, std::uint64_t domain) const {
    const auto mixed = r123::Threefry2x64()({{value, domain}}, {{key_[0], key_[1]}});
    RandomStream stream = *this;
    stream.key_ = {mixed[0], mixed[1]};
    return stream;
}

}  // namespace coinsim
